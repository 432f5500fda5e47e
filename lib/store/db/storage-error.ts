import { InputError } from '@/lib/data/input-error';

/** Nobody's mistake and no fault of Misstep's, but something that a person can put right. */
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

/** The error in words for the user, where the database's own storage is its cause. Any other, as it is. */
export function explained(error: unknown): unknown {
  if (!(error instanceof Error) || error instanceof InputError) return error;
  const words = CAUSES.find(([pattern]) => pattern.test(error.message))?.[1];
  return words ? new StorageError(words) : error;
}
