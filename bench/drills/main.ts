// npm run drill -- NAME [ARGUMENT...]. Each drives a real Misstep, and fails on the first broken promise.
// docs/benchmarks.md has the results.
import { cleanUp } from '@/tests/harness/scratch';

type Drill = (...args: string[]) => Promise<void>;

const DRILLS = new Map<string, () => Promise<Drill>>([
  ['install', async () => (await import('./install')).install],
  ['kills', async () => (await import('./kills')).kills],
  ['shortage', async () => (await import('./shortage')).shortage],
  ['load', async () => (await import('./load')).load],
  ['silence', async () => (await import('./silence')).silence],
  ['memory', async () => (await import('./memory')).memory],
  ['recovery', async () => (await import('./recovery')).recovery],
]);

const [name, ...args] = process.argv.slice(2);
const drill = await DRILLS.get(name)?.();
if (!drill) {
  console.error(`Usage: npm run drill -- ${[...DRILLS.keys()].join('|')} [ARGUMENT...]`);
  process.exit(1);
}
process.once('SIGINT', () => void cleanUp().finally(() => process.exit(130)));
await drill(...args).finally(cleanUp);
