import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '@/lib/data/input-error';
import { keepDataOutOfLogs } from '@/lib/runtime/log';
import { checkSettings, numberSetting, publicUrl } from '@/lib/runtime/settings';
import { firstLink } from '@/lib/store/accounts/password-links';
import { postgresUrl } from '@/lib/store/db/connection';
import { dataFolder } from '@/lib/store/db/data-folder';
import { openEngine } from '@/lib/store/db/engines/open-engine';
import { programFolder } from '@/lib/store/db/installation';
import { migrate } from '@/lib/store/db/migrate';
import { listen, servePages } from './start-server';
import { keepWorkerAlive } from './start-worker';

export interface StartOptions {
  port?: number;
  host?: string;
  worker: boolean;
}

const LOOPBACK = '127.0.0.1';
const DEFAULT_PORT = 3000;

const addressFile = () => path.join(dataFolder(), 'address');

/** Serves the dashboard from this process, with the worker as its child. Resolves once it is ready. */
export async function startDashboard(options: StartOptions): Promise<void> {
  const host = options.host ?? (process.env.MISSTEP_HOST || LOOPBACK);
  checkSettings();
  if (host !== LOOPBACK && !publicUrl()) {
    throw new InputError(`To listen on ${host}, set MISSTEP_URL to the address that people will open.`);
  }
  if (!options.worker && !postgresUrl()) {
    throw new InputError('--no-worker needs PostgreSQL, where workers can run apart. Set DATABASE_URL.');
  }

  const engine = await openEngine();
  const lock = await engine.lock();
  process.once('exit', () => lock.close());
  const { server, port } = await listen(options.port ?? numberSetting('PORT') ?? DEFAULT_PORT, host);
  await migrate();
  buildPages();
  keepDataOutOfLogs();
  await servePages(server, host, port);
  const link = await firstLink();
  keepWorkerAlive(options.worker ? ['runs', 'housekeeping'] : ['housekeeping']);

  const address = publicUrl()?.origin ?? `http://${LOOPBACK}:${port}`;
  rememberAddress(address);
  const lines = [
    `Misstep is at ${address}`,
    publicUrl()
      ? `It listens on ${host}, port ${port}`
      : 'It opens only on this computer. To serve others, set MISSTEP_URL as docs/running.md describes.',
    publicUrl()?.protocol === 'http:' &&
      'Without https, passwords and pupils’ names cross the network in the open.',
    `Its data is in ${engine.place}`,
    link && `\nTo create the administrator’s account, open this link. It works once:\n${address}${link}\n`,
    'Press Ctrl-C to stop.',
  ];
  console.log(lines.filter(Boolean).join('\n'));
}

/** Where the dashboard was last served, for the links that other commands print. */
export function lastAddress(): string {
  const remembered = fs.existsSync(addressFile()) && fs.readFileSync(addressFile(), 'utf8');
  return publicUrl()?.origin ?? (remembered || `http://${LOOPBACK}:${numberSetting('PORT') ?? DEFAULT_PORT}`);
}

/** Ignores failure, since a full disk should not stop the dashboard from starting. */
function rememberAddress(address: string): void {
  fs.writeFile(addressFile(), address, { mode: 0o600 }, () => undefined);
}

function buildPages(): void {
  try {
    execFileSync(process.execPath, [path.join(programFolder(), 'bin', 'build.js'), 'pages'], {
      stdio: 'inherit',
    });
  } catch {
    throw new InputError('The pages were not built. The lines above say why.');
  }
}
