// What processes use, read from /proc. Elsewhere than on Linux every figure is 0.
import fs from 'node:fs';

const EVERY_MS = 200;

/** Resolves to the seconds that `work` took, and to the peak megabytes of the server and of its largest run. */
export async function watched(server: number, work: () => Promise<unknown>) {
  let worker = 0;
  const look = () => (worker = Math.max(worker, ...childrenOf(server).flatMap(childrenOf).map(peakOf)));
  const timer = setInterval(look, EVERY_MS);
  const start = performance.now();
  try {
    await work();
  } finally {
    clearInterval(timer);
  }
  return { seconds: (performance.now() - start) / 1000, server: peakOf(server), worker };
}

function proc(pid: number, file: string): string {
  try {
    return fs.readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    // It has just ended.
    return '';
  }
}

function childrenOf(pid: number): number[] {
  return proc(pid, `task/${pid}/children`).split(' ').filter(Boolean).map(Number);
}

function peakOf(pid: number): number {
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(proc(pid, 'status'))?.[1] ?? 0) / 1024);
}
