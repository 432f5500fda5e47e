import { fork } from 'node:child_process';
import path from 'node:path';
import { InputError } from '@/lib/data/input-error';
import { log } from '@/lib/runtime/log';
import { checkSettings } from '@/lib/runtime/settings';
import { postgresUrl } from '@/lib/store/db/connection';
import { openEngine } from '@/lib/store/db/engines/open-engine';
import { workerState } from '@/lib/store/db/health';
import { programFolder } from '@/lib/store/db/installation';
import { requireCurrent } from '@/lib/store/db/migrate';

const RESTART_MS = 1000;

/** `misstep worker`: takes runs from a dashboard's database, on any machine that can reach it. */
export async function startWorker(): Promise<void> {
  checkSettings();
  if (!postgresUrl()) {
    throw new InputError(
      'Set DATABASE_URL to the dashboard’s PostgreSQL database. On SQLite the dashboard runs its own worker.',
    );
  }
  await requireCurrent();
  keepWorkerAlive(['runs']);
  console.log(`This worker takes runs from ${(await openEngine()).place}\nPress Ctrl-C to stop.`);
}

/** The worker ends by itself when its channel to this process closes, however this process ends. */
export function keepWorkerAlive(duties: ('runs' | 'housekeeping')[]): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0));
  const start = () => {
    workerState().alive = true;
    fork(path.join(programFolder(), 'dist', 'worker.js'), duties).on('exit', (code, signal) => {
      workerState().alive = false;
      setTimeout(() => {
        log('worker stopped, and is being started again', { cause: signal ?? String(code) });
        start();
      }, RESTART_MS);
    });
  };
  start();
}
