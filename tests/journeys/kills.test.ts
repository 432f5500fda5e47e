// A few of the kills of `npm run drill -- kills`, on smaller courses.
import { beforeAll, describe, expect, test } from 'vitest';
import { killOnce, openRange } from '@/tests/harness/kills';
import { simulate } from '@/tests/harness/school';
import './launch';

describe.skipIf(process.platform === 'win32')('no acknowledged label is lost by killing', () => {
  let range;
  beforeAll(async () => {
    range = await openRange(simulate(120, 60, 40), simulate(5000, 20, 10));
  });

  test('everything during an import, which then arrives whole', async () => {
    expect(await killOnce(range, 'everything', 'storing an import')).not.toBe('failed');
  });

  test('the worker during a run, which is taken up again', async () => {
    expect(await killOnce(range, 'worker', 'a run')).toBe('taken up again');
    expect(range.labeller.acknowledged.length).toBeGreaterThan(0);
  });

  test('a run’s computation, whose failure teachers are told of', async () => {
    const teachersPage = () => range.school.admin.page(`/courses/${range.courseId}/classes/all`);
    expect(await teachersPage()).not.toContain('could not finish');
    expect(await killOnce(range, 'computation', 'a run')).toBe('failed');
    expect(await teachersPage()).toContain('could not finish');
  });
});
