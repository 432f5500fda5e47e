// Tries every page, download, image, upload and action of the build, as each role and as a stranger.
import fs from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { builtActions, form } from '@/tests/harness/visitor';
import { everythingStored } from '@/tests/store/fixture';
import { calls } from './access/actions';
import { addresses, ADMINISTRATOR, EVERYONE, MEMBERS, TEACHER, uploads } from './access/routes';
import { idle, openSchool, SECRETS } from './access/school';

const MAY_KNOW = { ownPupils: TEACHER, otherPupils: ADMINISTRATOR, course: MEMBERS, accounts: ADMINISTRATOR };
const REFUSAL =
  /signed out|do not have the role|Only (an administrator|an expert|whoever made)|not one of your|no longer (listed|there)/i;

let school;
beforeAll(async () => {
  school = await openSchool();
}, 120_000);

const secretsIn = (text) => Object.keys(SECRETS).filter((secret) => SECRETS[secret].test(text));
const leaks = (role, text) => secretsIn(text).filter((secret) => !MAY_KNOW[secret].includes(role));
const pathOf = (address) => address.replace(/\?.*/, '');

/** Each route's pattern by its file, those with the fewest parameters first, as Next prefers them. */
const ROUTES = Object.entries(JSON.parse(fs.readFileSync('.next/app-path-routes-manifest.json', 'utf8')))
  .filter(([, pattern]) => !pattern.startsWith('/_'))
  .sort(([, a], [, b]) => a.split('[').length - b.split('[').length);

const routeOf = (address) =>
  ROUTES.find(([, pattern]) =>
    new RegExp(`^${pattern.replace(/\[\w+\]/g, '[^/]+')}$`).test(pathOf(address)),
  )?.[0];

test('every method of every route, and every action, has a line in the tables', () => {
  const covered = [
    ...addresses(school).map(([address]) => `GET ${routeOf(address)}`),
    ...uploads(school).map(([address]) => `POST ${routeOf(address)}`),
  ];
  const built = ROUTES.flatMap(([file]) => {
    const source =
      file.endsWith('/route') && fs.existsSync(`app${file}.ts`) && fs.readFileSync(`app${file}.ts`, 'utf8');
    const methods = source ? source.match(/\b(GET|POST|PUT|PATCH|DELETE)\b(?= ?[(=])/g) : ['GET'];
    return methods.map((method) => `${method} ${file}`);
  });
  expect(built.filter((route) => !covered.includes(route))).toEqual([]);
  expect(
    builtActions()
      .map(([, { exportedName }]) => exportedName)
      .sort(),
  ).toEqual([...new Set(calls(school).map(([name]) => name))].sort());
});

test.each(EVERYONE)(
  'the %s gets the pages and files of that role, and no secret of another',
  async (role) => {
    const [visitor, faults, seen, linked] = [school.visitors[role], [], new Set(), new Set()];
    for (const [address, roles] of addresses(school)) {
      const response = await visitor.fetch(address);
      let text = await response.text();
      const sentAway = response.headers.get('location')?.startsWith('/sign-in');
      // A page that has begun to stream can only say so in its body.
      const refused = response.status === 404 || sentAway || text.includes('NEXT_HTTP_ERROR_FALLBACK;404');
      if (refused === roles.includes(role) || (!refused && response.status >= 400))
        faults.push(`${address}: ${response.status}`);
      for (const [, link] of text.matchAll(/<a href="(\/courses\/[^"?]+)[^>]* download/g)) linked.add(link);

      // What the browser asks for when a link is followed. A layout's check is then skipped, so each page needs its own.
      if (routeOf(address).endsWith('/page'))
        text += await (await visitor.fetch(address, { headers: { rsc: '1' }, redirect: 'follow' })).text();
      for (const secret of leaks(role, text)) faults.push(`${address} shows ${secret}`);
      for (const secret of secretsIn(text)) seen.add(secret);
    }
    expect(faults).toEqual([]);
    // The search can find a secret: it has found each one that this role may know.
    expect([...seen].sort()).toEqual(
      Object.keys(MAY_KNOW)
        .filter((secret) => MAY_KNOW[secret].includes(role))
        .sort(),
    );
    const listed = addresses(school).map(([address]) => pathOf(address));
    expect([...linked].filter((link) => !listed.includes(link))).toEqual([]);
  },
);

test('while names are hidden, no page or download names a pupil', async () => {
  const visitor = school.visitors.administrator;
  await visitor.act(`${school.home}/classes`, 'hideNames', true);
  const faults = [];
  for (const [address] of addresses(school)) {
    const text = await (await visitor.fetch(address, { redirect: 'follow' })).text();
    if (secretsIn(text).some((secret) => secret.endsWith('Pupils'))) faults.push(address);
  }
  await visitor.act(`${school.home}/classes`, 'hideNames', false);
  expect(faults).toEqual([]);
});

/** Every upload and action, as a label, its roles, and a way to try it that tells whether it was refused. */
function attempts() {
  const posts = uploads(school).map(([address, roles, files]) => [
    address,
    roles,
    async (visitor) => {
      const response = await visitor.fetch(address, { method: 'POST', body: form({ files }) });
      return { refused: response.status === 404, status: response.status, text: await response.text() };
    },
  ]);
  const actions = calls(school).map(([name, roles, ...args]) => {
    const [, { workers }] = builtActions().find(([, { exportedName }]) => exportedName === name);
    const [page] = addresses(school).find(([address]) => `app${routeOf(address)}` in workers);
    const attempt = async (visitor) => {
      const { status, text, answer } = await visitor.send(page, name, ...args);
      return { refused: answer ? REFUSAL.test(answer.error) : status === 404, status, text };
    };
    return [name, roles, attempt];
  });
  return [...posts, ...actions];
}

async function faultsOfAttempts(allowed) {
  const faults = [];
  for (const role of EVERYONE) {
    for (const [label, , attempt] of attempts().filter(([, roles]) => roles.includes(role) === allowed)) {
      const { refused, status, text } = await attempt(school.visitors[role]);
      if (refused === allowed || status >= 500)
        faults.push(`${label} as ${role}: ${status} ${text.slice(-200)}`);
      for (const secret of leaks(role, text)) faults.push(`${label} shows the ${role} ${secret}`);
    }
  }
  return faults;
}

test('every action and upload refuses those without its role, and changes nothing', async () => {
  await idle();
  const before = await everythingStored();
  expect(await faultsOfAttempts(false)).toEqual([]);
  expect(await everythingStored()).toEqual(before);
});

test('the same calls are taken from those with the role', async () => {
  expect(await faultsOfAttempts(true)).toEqual([]);
});

test('the log of all this names no pupil and holds no link', () => {
  const log = school.misstep.output();
  expect(log).toMatch(/student erased/);
  expect(log).not.toMatch(/pupil|Renamed|\/join\/\w/i);
});
