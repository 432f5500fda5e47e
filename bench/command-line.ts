import { spawnSync } from 'node:child_process';

/** Loaded before the command, to tell its peak memory on any system. */
const TELL_PEAK =
  'data:text/javascript,import fs from "node:fs";' +
  'process.on("exit", () => fs.writeSync(3, String(process.resourceUsage().maxRSS)))';

/** Runs `misstep` as a user does, in a process of its own. */
export function misstep(...args: string[]): { output: string; seconds: number; peakMb: number } {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--import', TELL_PEAK, 'bin/misstep.js', ...args], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`misstep ${args.join(' ')} failed:\n${output[2] ?? ''}`);
  const seconds = (performance.now() - start) / 1000;
  return { output: output[1] ?? '', seconds, peakMb: Math.round((Number(output[3]) * 1024) / 1e6) };
}
