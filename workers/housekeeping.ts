import { setTimeout } from 'node:timers/promises';
import { logFault } from '@/lib/runtime/log';
import { updateLedger } from '@/lib/store/backups/ledger';
import { backUpDaily } from '@/lib/store/backups/make';
import { discardStaleUploads } from '@/lib/store/imports/uploads';
import { scrubErased } from '@/lib/store/privacy/scrub';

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
