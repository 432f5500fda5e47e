// The computing child: one analysis, in a process of its own so that it can be ended at any moment.
import { Worker } from 'node:worker_threads';
import { analyze } from '@/lib/discovery/analyze';
import { failure, type Reply, type Task } from './messages';

// The analysis blocks this thread, so another one watches for the worker's death.
const WATCH_PARENT = `setInterval(() => {
  try { process.kill(${process.ppid}, 0); } catch { process.kill(process.pid, 'SIGKILL'); }
}, 500)`;
new Worker(WATCH_PARENT, { eval: true, execArgv: [] });

function reply(message: Reply): void {
  process.send?.(message);
}

process.once('message', ({ data, settings, guidance }: Task) => {
  analyze(data, { settings, guidance, onProgress: (progress) => reply({ kind: 'progress', progress }) }).then(
    (analysis) => reply({ kind: 'finished', analysis }),
    (error: unknown) => reply(failure(error)),
  );
});
