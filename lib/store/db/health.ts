import { perProcess } from '@/lib/runtime/process-state';
import { read } from './connection';

/** Whether the worker that the launcher started is alive. */
export const workerState = () => perProcess('worker', () => ({ alive: false }));

/** Open to anyone, so it says nothing about the data. */
export async function readHealth() {
  const database = await read()
    .user.count()
    .then(
      () => true,
      () => false,
    );
  const { alive: worker } = workerState();
  return { ok: database && worker, database, worker };
}
