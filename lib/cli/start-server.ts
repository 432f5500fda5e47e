import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '@/lib/data/input-error';

export const HOST = '127.0.0.1';

const LOCAL_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** Takes the port before anything slow is done. Until `servePages`, visitors are asked to wait. */
export async function listen(port: number): Promise<{ server: Server; port: number }> {
  const server = createServer((_, response) => {
    response.writeHead(503, { Refresh: '1' }).end('Misstep is starting.');
  });
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw error;
    const cause = code === 'EACCES' ? 'is not open to this user' : 'is taken by another program';
    throw new InputError(`Port ${port} ${cause}. Choose another with --port or PORT.`);
  }
  return { server, port: (server.address() as AddressInfo).port };
}

export async function servePages(server: Server, root: string, port: number): Promise<void> {
  Object.assign(process.env, { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' });
  const { default: next } = await import('next');
  const app = next({ dir: root, hostname: HOST, port });
  await app.prepare();
  const handle = app.getRequestHandler();
  server.removeAllListeners('request').on('request', (request, response) => {
    const reason = refusal(request);
    if (reason) response.writeHead(403, { 'Content-Type': 'text/plain' }).end(reason);
    else void handle(request, response);
  });
}

/**
 * With no sign-in, the danger is another site's page in the user's own browser: it could post to this
 * address, or point its own host name here and read the replies.
 */
function refusal({ method, headers }: IncomingMessage): string | undefined {
  const { host = '', origin } = headers;
  if (!LOCAL_HOST.test(host)) return `Misstep answers only as ${HOST} or localhost.`;
  const writes = method !== 'GET' && method !== 'HEAD';
  if (writes && origin !== undefined && origin !== `http://${host}`) {
    return 'Misstep takes changes only from its own pages.';
  }
  return undefined;
}
