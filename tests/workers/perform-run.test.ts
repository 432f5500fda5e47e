import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { demoCourse } from '@/lib/analysis/simulator/demo/course';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { placeOf } from '@/lib/store/course/bank';
import { readFindings } from '@/lib/store/course/course-state';
import { dataFolder } from '@/lib/store/db/data-folder';
import { importUpload } from '@/lib/store/imports/imports';
import { decide } from '@/lib/store/labelling/decide';
import { cancelRun, readRun, startRun } from '@/lib/store/runs/runs';
import { admin, claim, courseWith, QUESTIONS } from '@/tests/store/fixture';
import { performRun } from '@/workers/perform-run';

/** Built by `npm test` before it starts. */
const COMPUTE = pathToFileURL('dist/compute.js');

/** A child that misbehaves on cue, in the place of the analysis. */
function childThat(does) {
  const file = path.join(dataFolder(), '..', 'child.cjs');
  fs.writeFileSync(file, `process.on('message', () => { ${does} });`);
  return pathToFileURL(file);
}

// A run has a low priority, so it is slow beside other tests.
test('a second run keeps clusters’ numbers and obeys what was decided about them', async () => {
  const id = await courseWith();
  await importUpload(admin, id, () => ({ ...demoCourse(), notices: [], files: [] }));
  await performRun(await claim(id), COMPUTE);
  expect(await readRun(admin, id, 1)).toMatchObject({
    status: 'finished',
    report: { clustering: { basis: 'unguided' } },
  });

  const { bank, clusters } = await readFindings(admin, id);
  const [edited, untouched] = clusters.filter(({ name, status }) => !name && status === 'supported');
  const movedOut = edited.members[1].option;
  await decide(admin, id, { kind: 'reject', from: edited.number, options: [placeOf(bank, movedOut)] });
  await startRun(admin, id, DEFAULT_SETTINGS);
  await performRun(await claim(id), COMPUTE);

  const { result } = await readFindings(admin, id);
  const found = ({ number }) =>
    result.clusters.find((each) => each.number === number).members.map(({ option }) => option);
  expect(await readRun(admin, id, 2)).toMatchObject({ status: 'finished', derivedLabels: 1 });
  expect(found(untouched)).toContain(untouched.members[0].option);
  expect(found(edited)).toContain(edited.members[2].option);
  expect(found(edited)).not.toContain(movedOut);
}, 240_000);

test('data that cannot be analysed fails the run with the reason', async () => {
  const id = await courseWith(QUESTIONS);
  await cancelRun(admin, id, 1);
  await startRun(admin, id, { ...DEFAULT_SETTINGS, subject: 'Latin' });
  await performRun(await claim(id), COMPUTE);
  expect(await readRun(admin, id, 2)).toMatchObject({
    status: 'failed',
    failure: expect.stringContaining('Latin'),
  });
});

test('a child that dies fails the run', async () => {
  const id = await courseWith(QUESTIONS);
  await performRun(await claim(id), childThat('process.exit(9)'));
  expect(await readRun(admin, id, 1)).toMatchObject({
    status: 'failed',
    failure: expect.stringContaining('exit code 9'),
  });
});

test('a run that needs too much memory fails with that reason', async () => {
  const id = await courseWith();
  await importUpload(admin, id, () => ({ ...demoCourse(), notices: [], files: [] }));
  vi.stubEnv('MISSTEP_RUN_MEMORY', '100');
  await performRun(await claim(id), COMPUTE).finally(() => vi.unstubAllEnvs());
  expect((await readRun(admin, id, 1)).failure).toContain('more than the 100 MB of memory');
});

test('a blocked child’s progress is stored, and cancelling ends it', async () => {
  const id = await courseWith(QUESTIONS);
  const progress =
    '{ stage: String(process.pid), fraction: 0.5, losses: [{ epoch: 1, training: 1, validation: 2 }] }';
  const performed = performRun(
    await claim(id),
    childThat(`process.send({ kind: 'progress', progress: ${progress} }); for (;;);`),
  );
  const stored = async () => (await readRun(admin, id, 1)).progress;
  await expect
    .poll(stored, { timeout: 20_000 })
    .toMatchObject({ fraction: 0.5, losses: [{ validation: 2 }] });
  const pid = Number((await stored()).stage);

  await cancelRun(admin, id, 1);
  await performed;
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(await readRun(admin, id, 1)).toMatchObject({ status: 'cancelled' });
});

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
