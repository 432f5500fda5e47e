import { expect, test } from 'vitest';
import { read } from '@/lib/store/db/connection';
import {
  claimAnnounced,
  claimRun,
  failRun,
  isWanted,
  listHeartbeats,
  recoverRuns,
  saveProgress,
} from '@/lib/store/runs/queue';
import { cancelRun, readRun, startRun } from '@/lib/store/runs/runs';
import { admin, claim, courseWith, QUESTIONS } from '@/tests/store/fixture';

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

test('only a run whose heartbeat has not moved is taken up again, and its old worker can then change nothing', async () => {
  const id = await courseWith(QUESTIONS);
  const old = await claim(id);
  const beatOf = async () => (await listHeartbeats()).filter((run) => run.id === old.id);
  const seen = await beatOf();
  await saveProgress(old);
  await recoverRuns(seen);
  expect(await isWanted(old)).toBe(true);

  await recoverRuns(await beatOf());
  const fresh = await claim(id);
  await failRun(old, 'Too late');
  expect([await isWanted(old), await isWanted(fresh)]).toEqual([false, true]);
});

test('several workers take a course’s runs one at a time, in order', async () => {
  const id = await courseWith(QUESTIONS);
  await startRun(admin, id, { method: 'default', seed: 2 });
  const [first, second] = await read().run.findMany({ where: { courseId: id }, orderBy: { id: 'asc' } });
  expect(await claimAnnounced(second.id)).toBeUndefined();
  const taken = await Promise.all([first, first, second].map((run) => claimAnnounced(run.id)));
  expect(taken.map((job) => job?.id)).toEqual([first.id, undefined, undefined]);
  await failRun(taken[0], 'Ended');
  expect(await claimAnnounced(second.id)).toMatchObject({ settings: { seed: 2 } });
});
