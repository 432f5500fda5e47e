import { InputError } from '@/lib/data/input-error';

/** A problem with the disk or the database server that a person can put right, such as a full disk. */
export class StorageError extends InputError {
  override name = 'StorageError';
}

const CAUSES: [RegExp, string][] = [
  [
    /database or disk is full|No space left on device|ENOSPC/i,
    'The disk that holds Misstep’s data is full, so nothing was saved. Free some space, then try again.',
  ],
  [
    /disk I\/O error/,
    'The disk that holds Misstep’s data could not be written to, so nothing was saved. It may be full.',
  ],
  [
    /Can't reach database server|Server has closed the connection|Connection terminated|the database system is /,
    'Misstep cannot reach its database. Try again in a moment.',
  ],
];

/** Turns an error that the database's storage caused into a StorageError in plain words. Others pass through. */
export function explained(error: unknown): unknown {
  if (!(error instanceof Error) || error instanceof InputError) return error;
  const words = CAUSES.find(([pattern]) => pattern.test(error.message))?.[1];
  return words ? new StorageError(words) : error;
}
