import { expect, test } from 'vitest';
import { claimRun, failRun, isWanted, recoverRuns } from '@/lib/db/queue';
import { cancelRun, readRun, startRun } from '@/lib/db/runs';
import { admin, claim, courseWith, QUESTIONS } from './fixture';

test('an interrupted run is taken up again, but not for ever', async () => {
  const id = await courseWith(QUESTIONS);
  const statuses = [];
  for (let i = 0; i < 3; i++) {
    await claim(id);
    await recoverRuns();
    statuses.push((await readRun(admin, id, 1)).status);
  }
  expect(statuses).toEqual(['queued', 'queued', 'failed']);
  expect((await readRun(admin, id, 1)).failure).toContain('stopped during this run');
});

test('runs are taken in turn, and a cancelled one is passed over', async () => {
  const id = await courseWith(QUESTIONS);
  for (const seed of [2, 3]) await startRun(admin, id, { method: 'default', seed });
  await cancelRun(admin, id, 2);
  const taken = [await claimRun('analysis'), await claimRun('analysis'), await claimRun('analysis')];
  expect(taken.map((job) => job?.settings.seed)).toEqual([1, 3, undefined]);
});

test('a cancelled run stays cancelled, whatever its worker says next', async () => {
  const id = await courseWith(QUESTIONS);
  const job = await claim(id);
  await cancelRun(admin, id, 1);
  expect(await isWanted(job)).toBe(false);
  await failRun(job, 'Killed');
  expect(await readRun(admin, id, 1)).toMatchObject({ status: 'cancelled', failure: null });
});
