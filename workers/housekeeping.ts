import { setTimeout } from 'node:timers/promises';
import { updateLedger } from '@/lib/db/backups/ledger';
import { backUpDaily } from '@/lib/db/backups/make';
import { logFault } from '@/lib/db/log';
import { scrubErased } from '@/lib/db/privacy/scrub';
import { discardStaleUploads } from '@/lib/db/uploads';

const PAUSE_MS = 60_000;

/** Deletes stale uploads, finishes interrupted erasures, makes the day's backup and deletes expired ones. */
export async function keepHouse(): Promise<void> {
  for (;;) {
    for (const chore of [discardStaleUploads, scrubErased, updateLedger, backUpDaily]) {
      await chore().catch((error: unknown) => logFault(`${chore.name} failed`, error));
    }
    await setTimeout(PAUSE_MS);
  }
}
