import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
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
