import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { LOCAL_HOST } from '@/lib/runtime/local-host';
import { GATE_HEADERS } from '@/lib/runtime/request-headers';

const LOOPBACK = /^(::1$|(::ffff:)?127\.)/;

/** Every request passes here first. False if it has been refused. */
export function admit(request: IncomingMessage, response: ServerResponse, publicUrl?: URL): boolean {
  const { headers, method, url = '/' } = request;
  const policy = contentPolicy();
  response.setHeader('Content-Security-Policy', policy);
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Referrer-Policy', 'same-origin');
  response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
  if (publicUrl?.protocol === 'https:') response.setHeader('Strict-Transport-Security', 'max-age=31536000');

  const refused = refusal(request, publicUrl);
  if (refused) {
    response.writeHead(refused.status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(refused.reason);
    return false;
  }
  const forPage =
    method === 'GET' && (headers.rsc ?? (headers['sec-fetch-dest'] ?? 'document') === 'document');
  Object.assign(headers, {
    // Next puts its nonce on the page's scripts.
    'content-security-policy': policy,
    // Next checks an action's origin against this.
    'x-forwarded-host': headers.origin ? new URL(headers.origin).host : headers.host,
    [GATE_HEADERS.client]: clientOf(request, publicUrl),
    [GATE_HEADERS.page]: forPage ? url.replace(/[?&]_rsc(=[^&]*)?$/, '') : '',
    [GATE_HEADERS.origin]: publicUrl?.origin ?? `http://${headers.host ?? ''}`,
  });
  return true;
}

function contentPolicy(): string {
  return [
    "default-src 'self'",
    `script-src 'nonce-${randomBytes(16).toString('base64')}' 'strict-dynamic'`,
    // KaTeX and the charts position with inline styles.
    "style-src 'self' 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** Why to refuse a request, if at all. This guards against cross-site requests and DNS rebinding. */
function refusal({ method, headers, url = '' }: IncomingMessage, publicUrl?: URL) {
  const { host = '', origin, 'sec-fetch-site': site = 'none', 'sec-fetch-mode': mode } = headers;
  const local = LOCAL_HOST.test(host);
  if (!local && host.toLowerCase() !== publicUrl?.host) {
    return { status: 403, reason: 'Misstep does not answer under this name. MISSTEP_URL gives it one.' };
  }
  const ownOrigin =
    origin === undefined || origin === publicUrl?.origin || (local && origin === `http://${host}`);
  const followedLink = method === 'GET' && mode === 'navigate';
  if (!ownOrigin || !(site === 'none' || site === 'same-origin' || followedLink)) {
    return { status: 403, reason: 'Misstep takes requests only from its own pages.' };
  }
  if (!url.startsWith('/') || url.includes('%00'))
    return { status: 400, reason: 'This is not a valid address.' };
  return undefined;
}

/** The client's address. `X-Forwarded-For` counts only from a proxy on this machine, and only its last entry. */
function clientOf({ socket, headers }: IncomingMessage, publicUrl?: URL): string {
  const peer = socket.remoteAddress ?? '';
  const forwarded = String(headers['x-forwarded-for'] ?? '')
    .split(',')
    .pop()
    ?.trim();
  return publicUrl && LOOPBACK.test(peer) && forwarded ? forwarded : peer;
}
