// Watches every system call by which a build, the dashboard, a sign-in, a run or a backup could reach another host.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { table } from '@/bench/table';
import { launch, scratchFolder, until } from '@/tests/harness/scratch';
import { ADMINISTRATOR, form, Visitor } from '@/tests/harness/visitor';
import { inOwnNamespace } from './namespace';

/** It has a network of its own with no way out, so an attempt is seen and goes nowhere. It needs strace. */
export async function silence(): Promise<void> {
  if (!inOwnNamespace('net')) return;
  execFileSync('ip', ['link', 'set', 'lo', 'up']);
  const folder = scratchFolder();
  const trace = path.join(folder, 'trace');
  const watch = [
    '-f',
    '--seccomp-bpf',
    '-e',
    'trace=connect,sendto,sendmsg,sendmmsg',
    '-s',
    '0',
    '-A',
    '-o',
    trace,
  ];
  const env = { MISSTEP_DATA_DIR: path.join(folder, 'data'), DATABASE_URL: '' };
  const watched = (...args: string[]) =>
    execFileSync('strace', [...watch, process.execPath, ...args], {
      env: { ...process.env, ...env },
      stdio: 'pipe',
    });
  /** A look-up of a name counts too, even where the resolver is on this machine. */
  function attempts(): string[] {
    const calls = fs.readFileSync(trace, 'utf8').split('\n');
    fs.rmSync(trace);
    return calls.filter((call) => call.includes('AF_INET'));
  }
  const row = table('Attempts to reach a network address', ['By', 'Attempts']);
  const expectNone = (by: string) => {
    const made = attempts();
    row(by, made.length);
    assert.deepEqual(made, []);
  };

  for (const output of ['lib/store/db/generated', '.next']) fs.rmSync(path.join(output, '.sources'));
  watched('bin/build.js');
  expectNone('Prisma’s generator and Next’s build');

  const command = ['strace', ...watch, process.execPath, 'bin/misstep.js'];
  const misstep = launch({ folder: env.MISSTEP_DATA_DIR, command });
  const visitor = await new Visitor(await misstep.address()).join(await misstep.firstLink());
  await visitor.act('/sign-in', 'enter', form(ADMINISTRATOR));
  const { next = '' } = await visitor.act('/', 'openDemo');
  const metrics = next.replace('clusters', 'runs/1/metrics.json');
  await until('the demo has been analysed', async () => (await visitor.fetch(metrics)).ok);
  assert.match(await visitor.page(metrics), /native/);
  await visitor.page(next);
  watched('bin/misstep.js', 'backup');
  expectNone('The dashboard, a sign-in, a run on the native engine and a backup');

  watched('-e', `fetch('${visitor.address}/health')`);
  assert(attempts().length > 0, 'The watch does not see a request to the dashboard itself.');
  process.kill(-(misstep.child.pid as number), 'SIGKILL');
}
