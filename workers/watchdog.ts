import { totalmem } from 'node:os';
import { Worker } from 'node:worker_threads';
import { numberSetting } from '@/lib/runtime/settings';
import { LAST_WORDS } from './messages';

/** The share of the machine's or container's memory that a run may use. The rest is left for the web server. */
const USUAL_SHARE = 0.75;

const WATCH = `
const { parent, megabytes, reason } = require('node:worker_threads').workerData;
const die = () => process.kill(process.pid, 'SIGKILL');
setInterval(() => {
  try { process.kill(parent, 0); } catch { die(); }
  if (process.memoryUsage.rss() < megabytes * 1e6) return;
  try { require('node:fs').writeSync(${LAST_WORDS}, reason); } finally { die(); }
}, 100)`;

/** A run blocks its thread, so another one ends the process if the worker dies or memory runs short. */
export function startWatchdog(): void {
  const available = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const megabytes = numberSetting('MISSTEP_RUN_MEMORY') ?? Math.round((USUAL_SHARE * available) / 1e6);
  const reason = `It needed more than the ${megabytes.toLocaleString('en')} MB of memory that a run may use.`;
  new Worker(WATCH, { eval: true, execArgv: [], workerData: { parent: process.ppid, megabytes, reason } });
}
