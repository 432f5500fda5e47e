// The computing child: one analysis, in a process of its own so that it can be ended at any moment.
import { constants, getPriority, setPriority } from 'node:os';
import { Worker } from 'node:worker_threads';
import { analyze } from '@/lib/discovery/analyze';
import { doubtLabels } from '@/lib/discovery/doubts';
import { layOut } from '@/lib/discovery/map-layout';
import { failure, type Reply, type Task } from './messages';

// The analysis blocks this thread, so another one watches for the worker's death.
const WATCH_PARENT = `setInterval(() => {
  try { process.kill(${process.ppid}, 0); } catch { process.kill(process.pid, 'SIGKILL'); }
}, 500)`;
new Worker(WATCH_PARENT, { eval: true, execArgv: [] });

// Pages must not wait for a run.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

function reply(message: Reply): void {
  process.send?.(message);
}

async function perform({ data, ...options }: Task): Promise<Reply> {
  const analysis = await analyze(data, {
    ...options,
    onProgress: (progress) => reply({ kind: 'progress', progress }),
  });
  const aids = {
    map: layOut(data, analysis.clusters, analysis.links),
    doubts: doubtLabels(data, analysis.ability, options.guidance.labels),
  };
  return { kind: 'finished', analysis, aids };
}

process.once('message', (task: Task) => {
  perform(task).then(reply, (error: unknown) => reply(failure(error)));
});
