import { once } from 'node:events';
import http from 'node:http';
import { beforeAll, expect, test } from 'vitest';
import { ADMINISTRATOR, form, Visitor } from '@/tests/harness/visitor';
import { launch } from './launch';

// A dashboard behind a TLS proxy. The test takes the proxy's place, so that name is never looked up.
const PUBLIC = 'https://misstep.school.test';
let misstep, address;

beforeAll(async () => {
  misstep = launch({ env: { MISSTEP_URL: PUBLIC } });
  address = `http://127.0.0.1:${await misstep.printed(/listens on 127\.0\.0\.1, port (\d+)/)}`;
});

async function ask(headers, { path = '/sign-in', method = 'GET' } = {}) {
  const [response] = await once(http.request(address + path, { method, headers }).end(), 'response');
  return response.resume();
}

function through(client) {
  const visitor = new Visitor(address);
  const direct = visitor.fetch.bind(visitor);
  const proxied = { origin: PUBLIC, 'x-forwarded-for': `10.9.9.9, ${client}`, 'x-forwarded-proto': 'https' };
  visitor.fetch = (path, init) => direct(path, { ...init, headers: { ...init?.headers, ...proxied } });
  return visitor;
}

test.each([
  [200, {}],
  [200, { host: 'misstep.school.test', origin: PUBLIC }],
  [200, { 'sec-fetch-site': 'cross-site', 'sec-fetch-mode': 'navigate' }],
  [403, { host: 'elsewhere.test' }],
  [403, { host: 'elsewhere.test', 'x-forwarded-host': 'misstep.school.test' }],
  [403, { origin: 'http://elsewhere.test' }],
  [403, { origin: 'null' }],
  [403, { host: 'misstep.school.test', origin: 'http://misstep.school.test' }],
  [403, { 'sec-fetch-site': 'same-site', 'sec-fetch-mode': 'no-cors' }],
])('%i for a request with %j', async (status, headers) => {
  expect((await ask(headers)).statusCode).toBe(status);
});

test('another site’s form is refused', async () => {
  const headers = { 'sec-fetch-site': 'cross-site', 'sec-fetch-mode': 'navigate' };
  expect((await ask(headers, { method: 'POST' })).statusCode).toBe(403);
});

test('only scripts with this response’s nonce may run', async () => {
  const [first, second] = [await fetch(`${address}/sign-in`), await fetch(`${address}/sign-in`)];
  const nonceOf = ({ headers }) =>
    /script-src 'nonce-([^']+)' 'strict-dynamic';/.exec(headers.get('content-security-policy'))[1];
  expect(nonceOf(first)).not.toBe(nonceOf(second));
  const scripts = (await first.text()).match(/<script[^>]*>/g);
  expect(scripts.filter((tag) => !tag.includes(`nonce="${nonceOf(first)}"`))).toEqual([]);
});

test('none of better-auth’s own routes is served, so nobody can sign up', async () => {
  expect((await ask({}, { path: '/api/auth/sign-up/email', method: 'POST' })).statusCode).toBe(404);
});

test('links have the public address, and the cookie travels only over TLS', async () => {
  const link = await misstep.firstLink();
  expect(link).toMatch(`${PUBLIC}/join/`);
  const visitor = await through('10.0.0.1').join(link);
  expect([...visitor.cookies.keys()]).toContain('__Secure-misstep.session_token');
  const invited = await visitor.act('/admin/accounts', 'invite', form({ name: 'T', email: 't@school.test' }));
  expect(invited.link).toMatch(`${PUBLIC}/join/`);
});

test('signing in leads only to an address of this dashboard', async () => {
  const next = async (asked) =>
    (await through('10.0.0.1').act('/sign-in', 'enter', form({ ...ADMINISTRATOR, next: asked }))).next;
  const asked = [
    '/account?a=b',
    '//elsewhere.test',
    '/\\elsewhere.test',
    '/\t/elsewhere.test',
    'https://elsewhere.test',
  ];
  expect(await Promise.all(asked.map(next))).toEqual(['/account?a=b', '/', '/', '/', '/']);
});

test('wrong passwords shut out whoever typed them, and not the account’s owner', async () => {
  const enter = async (client, password) =>
    (await through(client).send('/sign-in', 'enter', form({ ...ADMINISTRATOR, password }))).answer.error;
  const errors = await Promise.all(Array.from({ length: 12 }, () => enter('10.0.0.2', 'a wrong password')));
  expect(errors.filter((error) => error.includes('is wrong'))).toHaveLength(10);
  expect(await enter('10.0.0.2', ADMINISTRATOR.password)).toBe(
    'Too many wrong passwords. Try again in 15 minutes.',
  );
  expect(await enter('10.0.0.3', ADMINISTRATOR.password)).toBeUndefined();
});

test('the command line resets a lost password while the dashboard runs, and ends the old sign-ins', async () => {
  const old = through('10.0.0.4');
  await old.act('/sign-in', 'enter', form(ADMINISTRATOR));
  const reset = launch({ folder: misstep.folder, args: ['reset-password', ADMINISTRATOR.email] });
  const fresh = await through('10.0.0.4').join(await reset.firstLink(), {
    password: 'another long password',
  });
  const statuses = [old, fresh].map(async (visitor) => (await visitor.fetch('/admin/accounts')).status);
  expect(await Promise.all(statuses)).toEqual([307, 200]);
});
