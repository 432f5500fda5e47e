import { expect, test } from 'vitest';
import { readCourseState } from '@/lib/store/course/course-state';
import { correctKey } from '@/lib/store/course/keys';
import { atOneVersion } from '@/lib/store/course/one-version';
import { readResponses } from '@/lib/store/course/responses';
import { readFindings } from '@/lib/store/labelling/findings';
import { admin, courseWith, place, QUESTIONS } from '@/tests/store/fixture';

const id = await courseWith(QUESTIONS, 'student,question,option\nAl,Q1,B');

test('reads that a change came between are made again, also if they failed', async () => {
  const between = [
    () => correctKey(admin, id, place('Q1B')),
    () => correctKey(admin, id, place('Q1C')).then(() => Promise.reject(new RangeError())),
  ];
  const keys = await atOneVersion(id, async () => {
    const { bank } = await readFindings(admin, id);
    await between.shift()?.();
    return [bank, (await readResponses(admin, id)).data].map(({ questions }) => questions[0].key);
  });
  expect(keys).toEqual([2, 2]);
  await expect(atOneVersion(id, () => Promise.reject(new RangeError()))).rejects.toThrow(RangeError);
});

test('a page never has findings of one key and responses of another', async () => {
  for (let turn = 0; turn < 12; turn++) {
    const reading = (async () => {
      for (let ticks = 0; ticks < 50 * turn; ticks++) await undefined;
      return readCourseState(admin, id);
    })();
    await correctKey(admin, id, place(`Q1${'AB'[turn % 2]}`));
    const { findings, data } = await reading;
    expect(data.questions[0].key).toBe(findings.bank.questions[0].key);
  }
});
