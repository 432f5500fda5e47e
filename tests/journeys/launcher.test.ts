import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readMigrations } from '@/lib/store/db/installation';
import { launch, newFolder } from './launch';

async function expectRefusal({ ended }, words) {
  const { code, output } = await ended;
  expect(output).toContain(words);
  expect(output).not.toMatch(/^\s+at /m);
  expect(code).toBe(1);
}

test.skipIf(process.platform === 'win32').each([
  ['Ctrl-C', (pid) => process.kill(-pid, 'SIGINT'), 0],
  ['killing only the launcher', (pid) => process.kill(pid, 'SIGKILL'), null],
])('%s stops everything, and frees the data folder', async (_, stop, code) => {
  const first = launch();
  const address = await first.address();
  expect((await fetch(`${address}/health`)).status).toBe(200);
  await expectRefusal(launch({ folder: first.folder }), 'already running');

  stop(first.child.pid);
  expect((await first.ended).code).toBe(code);
  expect(await launch({ folder: first.folder }).address()).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
});

test('a taken port is refused with the way out', async () => {
  const other = http.createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const { port } = other.address();
  await expectRefusal(
    launch({ port }),
    `Port ${port} is taken by another program. Choose another with --port`,
  );
});

test('a data folder that cannot be made is refused with the way out', async () => {
  const file = path.join(newFolder(), 'a-file');
  fs.writeFileSync(file, '');
  await expectRefusal(launch({ folder: file }), 'Name another folder in MISSTEP_DATA_DIR');
});

test.each([
  [{ args: ['--host', '0.0.0.0'] }, 'set MISSTEP_URL'],
  [{ args: ['--no-worker'] }, 'needs PostgreSQL'],
  [{ args: ['worker'] }, 'Set DATABASE_URL'],
  [{ env: { MISSTEP_URL: 'https://school.test/misstep' } }, 'an address with no path'],
  [{ env: { MISSTEP_BACKUP_DAYS: 'two' } }, 'MISSTEP_BACKUP_DAYS must be a whole number'],
  [{ env: { MISSTEP_DEVICE: 'gpu' } }, 'MISSTEP_DEVICE must be one of'],
  [{ env: { DATABASE_URL: 'file:other.db' } }, 'must start with postgresql://'],
])('a setting that cannot work is refused: %j', (options, words) => expectRefusal(launch(options), words));

/** The package as `npm pack` makes it, but for the pages. */
function installedCopy() {
  const root = newFolder();
  for (const part of ['package.json', 'bin', 'dist', 'prisma'])
    fs.cpSync(part, path.join(root, part), { recursive: true });
  fs.symlinkSync(path.resolve('node_modules'), path.join(root, 'node_modules'), 'junction');
  return { root, command: [process.execPath, path.join(root, 'bin/misstep.js')] };
}

test('the settings in .env are read before any database is opened, and the environment’s win', async () => {
  const { root, command } = installedCopy();
  fs.writeFileSync(path.join(root, '.env'), 'DATABASE_URL=file:other.db\nMISSTEP_BACKUP_DAYS=two');
  const misstep = launch({ command, env: { DATABASE_URL: undefined, MISSTEP_BACKUP_DAYS: '2' } });
  await expectRefusal(misstep, 'must start with postgresql://');
  expect(fs.readdirSync(misstep.folder)).toEqual([]);
});

test('what a file manager leaves among the migrations is passed over', () => {
  const folder = path.join(installedCopy().root, 'prisma/migrations');
  fs.writeFileSync(path.join(folder, '.DS_Store'), '');
  fs.cpSync(path.join(folder, '0001_initial'), path.join(folder, '0001_initial 2'), { recursive: true });
  expect(readMigrations(folder)).toEqual(readMigrations());
});

test('an SQLite that was not built is refused with the commands that build it', async () => {
  const { root, command } = installedCopy();
  // Nearer to the check than the real one, and without its binary.
  const unbuilt = path.join(root, 'bin/node_modules/better-sqlite3');
  for (const part of ['package.json', 'lib'])
    fs.cpSync(path.join('node_modules/better-sqlite3', part), path.join(unbuilt, part), { recursive: true });
  for (const args of [[], ['backup']])
    await expectRefusal(launch({ command, args }), 'npm rebuild better-sqlite3');
});
