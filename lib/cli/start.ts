import { execFileSync, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';
import { InputError } from '@/lib/data/input-error';
import { dataFolder, lockDataFolder } from '@/lib/db/data-folder';
import { migrate } from '@/lib/db/migrate';
import { HOST, listen, servePages } from './start-server';

const DEFAULT_PORT = 3000;
const RESTART_MS = 1000;

const root = path.dirname(createRequire(import.meta.url).resolve('misstep/package.json'));

/** Serves the dashboard from this process, with the worker as its child. Resolves once it is ready. */
export async function startDashboard(options: { port?: number } = {}): Promise<void> {
  const lock = lockDataFolder();
  process.once('exit', () => lock.close());
  const { server, port } = await listen(options.port ?? portFromEnvironment());
  try {
    migrate(path.join(root, 'prisma', 'migrations'));
    buildPages();
    await servePages(server, root, port);
  } catch (error) {
    server.close().closeAllConnections();
    throw error;
  }
  keepWorkerAlive();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0));
  console.log(`Misstep is at http://${HOST}:${port}\nIts data is in ${dataFolder()}\nPress Ctrl-C to stop.`);
}

function portFromEnvironment(): number {
  const { PORT } = process.env;
  if (!PORT) return DEFAULT_PORT;
  if (/^\d+$/.test(PORT) && Number(PORT) <= 65535) return Number(PORT);
  throw new InputError(`PORT must be a whole number up to 65535, not "${PORT}".`);
}

function buildPages(): void {
  try {
    execFileSync(process.execPath, [path.join(root, 'bin', 'build.js'), 'pages'], { stdio: 'inherit' });
  } catch {
    throw new InputError('The pages were not built. The lines above say why.');
  }
}

/** The worker ends by itself when its channel to this process closes, however this process ends. */
function keepWorkerAlive(): void {
  fork(path.join(root, 'dist', 'worker.js')).on('exit', () => {
    setTimeout(() => {
      console.error('The worker stopped, and is being started again.');
      keepWorkerAlive();
    }, RESTART_MS);
  });
}
