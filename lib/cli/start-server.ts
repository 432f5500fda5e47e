import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '@/lib/data/input-error';
import { log, logFault } from '@/lib/runtime/log';
import { publicUrl } from '@/lib/runtime/settings';
import { preloadCourses } from '@/lib/store/course/snapshot';
import { programFolder } from '@/lib/store/db/installation';
import { admit } from './start-gate';

const SLOW_MS = 5000;

/** Takes the port before anything slow is done. Until `servePages`, visitors are asked to wait. */
export async function listen(port: number, host: string): Promise<{ server: Server; port: number }> {
  // A large upload over a slow line takes longer than Node's five minutes.
  const server = createServer({ requestTimeout: 3_600_000, keepAliveTimeout: 75_000 }, (_, response) => {
    response.writeHead(503, { Refresh: '1' }).end('Misstep is starting.');
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EACCES') {
      throw new InputError(
        `Misstep cannot listen on ${host} (${String(code)}). Give --host an address of this machine.`,
      );
    }
    const cause = code === 'EACCES' ? 'is not open to this user' : 'is taken by another program';
    throw new InputError(`Port ${port} ${cause}. Choose another with --port or PORT.`);
  }
  return { server, port: (server.address() as AddressInfo).port };
}

export async function servePages(server: Server, hostname: string, port: number): Promise<void> {
  Object.assign(process.env, { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' });
  const { default: next } = await import('next');
  const app = next({ dir: programFolder(), hostname, port });
  await app.prepare();
  preloadCourses().catch((error: unknown) => logFault('reading the courses failed', error));
  const [handle, url] = [app.getRequestHandler(), publicUrl()];
  server.removeAllListeners('request').on('request', (request: IncomingMessage, response: ServerResponse) => {
    logIfAmiss(request, response);
    if (admit(request, response, url)) void handle(request, response);
  });
}

/** Without the query, which can hold whatever was typed, and without a link's token. */
function logIfAmiss({ method = '', url = '' }: IncomingMessage, response: ServerResponse): void {
  const start = performance.now();
  response.once('finish', () => {
    const [status, ms] = [response.statusCode, Math.round(performance.now() - start)];
    const path = url.replace(/\?.*|(?<=^\/join\/).*/, '');
    if (status >= 500 || ms > SLOW_MS)
      log(status >= 500 ? 'request failed' : 'slow request', { method, path, status, ms });
  });
}
