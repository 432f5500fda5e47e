// Fills a small real disk under a running Misstep, and then starves a run of memory.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { table } from '@/bench/table';
import { read } from '@/lib/store/db/connection';
import type { PrismaClient } from '@/lib/store/db/generated/client';
import { Labeller } from '@/tests/harness/labeller';
import { School, simulate } from '@/tests/harness/school';
import { atTheEnd, scratchFolder, until } from '@/tests/harness/scratch';
import { inOwnNamespace } from './namespace';

const FULL = /disk that holds Misstep’s data/;

export async function shortage(): Promise<void> {
  if (!inOwnNamespace('mount')) return;
  const disk = smallDisk();
  const school = await School.open(path.join(disk.folder, 'data'));
  const { admin } = school;
  const id = await school.addCourse(simulate(1000, 200, 80));
  const labeller = await Labeller.of(id);
  const row = table('A full disk, and too little memory', ['What ran short', 'During', 'Outcome']);

  /** SQLite's log has room of its own, which labels use up first. */
  async function fillUp(): Promise<void> {
    disk.fill();
    await assert.rejects(async () => {
      for (let i = 0; i < 5000; i++) await labeller.label(admin);
    }, FULL);
  }
  async function expectReadable(): Promise<void> {
    for (const page of ['clusters', 'classes/all', 'review']) await admin.page(`/courses/${id}/${page}`);
    assert.deepEqual(await labeller.lost(admin), []);
  }

  await fillUp();
  await expectReadable();
  row('Disk', 'labelling', 'Refused with the cause. Pages still open');

  const backup = spawnSync(process.execPath, ['bin/misstep.js', 'backup'], { encoding: 'utf8' });
  assert.match(backup.stderr, /^error: .*(full|ENOSPC)/);
  assert.doesNotMatch(fs.readdirSync(school.misstep.folder, { recursive: true }).join(), /manual/);
  row('Disk', 'a backup', 'Refused with the cause. No broken file is left');

  process.kill(-(school.misstep.child.pid as number), 'SIGKILL');
  await (read() as PrismaClient).$disconnect();
  await school.restart();
  await expectReadable();
  disk.free();
  school.misstep.child.kill();
  await school.misstep.ended;
  disk.fill();
  await school.restart();
  await expectReadable();
  disk.free();
  row('Disk', 'a start, after SIGKILL or Ctrl-C', 'Pages open');

  const large = simulate(20_000, 200, 60);
  const other = await school.addCourse();
  disk.fill();
  await assert.rejects(admin.upload(other, large.files), FULL);
  disk.free();
  row('Disk', 'an upload', 'Refused with the cause');

  await admin.upload(other, large.files);
  await until('it is being stored', () =>
    read().history.count({ where: { import: { courseId: other } }, take: 1 }),
  );
  disk.fill();
  await setTimeout(8000);
  assert.deepEqual(await school.shown(other), { students: 0, responses: 0 });
  disk.free();
  await school.ended(other, 'import');
  const [{ reading, runNumber }] = await read().upload.findMany({ where: { runNumber: { not: null } } });
  const { failure } = (await school.lastRun(other, 'import')) ?? {};
  assert.match(JSON.stringify([reading, failure]), FULL, `Import ${String(runNumber)} gives no cause.`);
  await admin.upload(other, large.files);
  await school.ended(other, 'import');
  assert.deepEqual(await school.shown(other), { students: large.students, responses: large.responses });
  assert.equal(await read().student.count({ where: { courseId: other } }), large.students);
  await school.cancelAnalysis(other);
  row('Disk', 'an import', 'Failed with the cause, and nothing showed. Whole at the next try');

  await school.runAgain(id);
  await until('the run has begun', async () => (await school.lastRun(id, 'analysis'))?.stage);
  disk.fill();
  await assert.rejects(async () => {
    for (;;) await admin.upload(id, large.files, { apply: false });
  }, FULL);
  await fillUp();
  await setTimeout(4000);
  disk.free();
  const run = await school.ended(id, 'analysis');
  assert(run.status === 'finished' || FULL.test(run.failure ?? ''), run.failure ?? run.status);
  row('Disk', 'a run', run.failure ? 'Failed with the cause' : 'Finished once there was room');

  await school.restart({ MISSTEP_RUN_MEMORY: '250' });
  await school.runAgain(other);
  await school.ended(other, 'analysis');
  assert.match(await admin.page(`/courses/${other}/clusters`), /more than the 250 MB of memory/);
  row('Memory', 'a run', 'Failed with the cause');

  await labeller.label(admin);
  await expectReadable();
  assert.deepEqual(await read().$queryRaw`PRAGMA integrity_check`, [{ integrity_check: 'ok' }]);
  console.log(`\nThe database is sound. None of ${labeller.acknowledged.length} labels was lost.`);
}

function smallDisk() {
  const folder = scratchFolder();
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=400m', 'tmpfs', folder]);
  atTheEnd(() => execFileSync('umount', ['--lazy', folder]));
  const filler = path.join(folder, 'filler');
  return {
    folder,
    fill: () =>
      assert.throws(() => {
        for (const zeros = Buffer.alloc(1 << 24); ;) fs.appendFileSync(filler, zeros);
      }, /ENOSPC/),
    free: () => fs.rmSync(filler),
  };
}
