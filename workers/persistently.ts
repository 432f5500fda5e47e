import { setTimeout } from 'node:timers/promises';
import { logFault } from '@/lib/runtime/log';

const RETRY_MS = 1000;

/** Tries until it works: a full disk or a database out of reach is no reason for a worker to die. */
export async function persistently<Result>(task: () => Promise<Result>): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await task();
    } catch (error) {
      if (failures % 60 === 0) logFault('worker cannot use the database, and keeps trying', error);
      await setTimeout(RETRY_MS);
    }
  }
}
