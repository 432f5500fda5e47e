import { expect, test } from 'vitest';
import { AccessError } from '@/lib/store/accounts/access';
import { readFindings, readResponses } from '@/lib/store/course/course-state';
import { correctKey, doubtKey, lastKeyChange, readKeyDoubts } from '@/lib/store/course/keys';
import { reword } from '@/lib/store/course/wording';
import { undoChange } from '@/lib/store/labelling/changes/undo';
import { decide } from '@/lib/store/labelling/decide';
import { listRuns, startRun } from '@/lib/store/runs/runs';
import { recordLesson, saveVerdict } from '@/lib/store/teaching/teacher-notes';
import {
  admin,
  courseWith,
  finishWith,
  place,
  QUESTIONS,
  shown,
  upload,
  userWith,
} from '@/tests/store/fixture';
import { readTeacherNotes } from '@/tests/store/notes';

const RESPONSES = 'student,question,option\nAnn,Q1,B\nAnn,Q2,B';
const LABELS = 'question,option,misconception\nQ1,B,Zero\nQ2,B,Zero';

const NOTES = {
  verdicts: (id, studentId) =>
    saveVerdict(admin, id, { studentId, number: 1, holds: false, picked: 2, chances: 2 }),
  lessons: (id, studentId) => recordLesson(admin, id, { number: 1, time: 1e12, studentIds: [studentId] }),
};

async function noteAboutAnn(id, kind) {
  await NOTES[kind](id, (await readResponses(admin, id)).identify(0).id);
}

test('an undone label leaves its misconception, although a run has seen it', async () => {
  const id = await courseWith(QUESTIONS, LABELS);
  await decide(admin, id, { kind: 'move', to: 'Zero', options: [place('Q5C')] });
  await finishWith(id, [['Q1B', 'Q2B', 'Q5C', 'Q3B']], [], [1]);
  await undoChange(admin, id, 2);
  expect(await shown(id)).toEqual({ Zero: ['Q1B', 'Q2B', 'Q3B'] });
  await undoChange(admin, id, 3);
  expect(await shown(id)).toEqual({ Zero: ['Q1B', 'Q2B', 'Q5C', 'Q3B'] });
});

test.each(Object.keys(NOTES))(
  'teachers’ %s outlast labels that are undone and uploaded again',
  async (kind) => {
    const id = await courseWith(QUESTIONS, RESPONSES, LABELS);
    await finishWith(id, [['Q1B', 'Q2B']], [], [1]);
    await noteAboutAnn(id, kind);
    await undoChange(admin, id, 1);
    expect(await shown(id)).toEqual({ Zero: [] });
    await upload(id, LABELS);
    const { number } = (await readFindings(admin, id)).clusters.find(({ name }) => name === 'Zero');
    expect((await readTeacherNotes(admin, id))[kind]).toMatchObject([{ number }]);
  },
);

test('the name of a run’s cluster can be undone under a teacher’s verdict', async () => {
  const id = await courseWith(QUESTIONS, RESPONSES);
  await finishWith(id, [['Q1B', 'Q2B']]);
  await decide(admin, id, { kind: 'name', cluster: 1, name: 'Zero', options: [place('Q1B')] });
  await noteAboutAnn(id, 'verdicts');
  await undoChange(admin, id, 1);
  expect(await shown(id)).toEqual({ 1: ['Q1B', 'Q2B'] });
});

test('an option that an upload adds does not stand in the way of undoing', async () => {
  const id = await courseWith(QUESTIONS);
  await reword(admin, id, 0, { text: 'Edited', subjects: [], options: ['1', 'tenfold', '100'] });
  await upload(id, 'question,correct_option,option_A,option_B,option_C,option_D\nQ1,A,1,ten,100,4');
  await expect(undoChange(admin, id, 1)).rejects.toThrow('would overwrite later work');
  await undoChange(admin, id, 2);
  await undoChange(admin, id, 1);
  const { text, options } = (await readFindings(admin, id)).bank.questions[0];
  expect([text, options.map((option) => option.text)]).toEqual([undefined, ['1', '10', '100', '4']]);
});

test('an unnamed cluster comes back from a merge, although a later run has not found it', async () => {
  const id = await courseWith(QUESTIONS, LABELS);
  await finishWith(
    id,
    [
      ['Q1B', 'Q2B'],
      ['Q3C', 'Q4C'],
    ],
    [],
    [1],
  );
  await decide(admin, id, { kind: 'merge', from: 2, to: 1, options: ['Q3C', 'Q4C'].map(place) });
  await startRun(admin, id, {});
  await finishWith(id, [['Q1B', 'Q2B', 'Q3C', 'Q4C']], [], [1]);
  await undoChange(admin, id, 2);
  expect(await shown(id)).toEqual({ Zero: ['Q1B', 'Q2B'], 2: ['Q3C', 'Q4C'] });
  await undoChange(admin, id, 3);
  expect(await shown(id)).toEqual({ Zero: ['Q1B', 'Q2B', 'Q3C', 'Q4C'] });
});

test('a refused undo names the change that stands in its way, not one that was undone', async () => {
  const id = await courseWith(QUESTIONS, 'misconception,description\nOther,');
  await finishWith(id, [['Q1B', 'Q2B']]);
  await decide(admin, id, { kind: 'name', cluster: 2, name: 'Zero', options: [place('Q1B')] });
  await decide(admin, id, { kind: 'describe', cluster: 2, description: 'Appends 0' });
  await decide(admin, id, { kind: 'merge', from: 2, to: 1, options: [] });
  await undoChange(admin, id, 4);
  await expect(undoChange(admin, id, 2)).rejects.toThrow('Change 3, by Administrator: Edited');
  await undoChange(admin, id, 5);
  await expect(undoChange(admin, id, 2)).rejects.toThrow('Change 6, by Administrator: Redid: Merged');
  for (const named of [6, 3, 2]) await undoChange(admin, id, named);
  expect(await shown(id)).toEqual({ Other: [], 2: ['Q1B', 'Q2B'] });
});

const CLASSES = 'student,question,option,class\nAnn,Q1,B,7A\nAnn,Q2,B,7A\nBo,Q1,B,7B';
const keysOf = async (id) => (await readFindings(admin, id)).bank.questions.map(({ key }) => key).slice(0, 2);

test('a teacher undoes their own correction of a key, and nothing else', async () => {
  const id = await courseWith(QUESTIONS, CLASSES);
  const [teacher, colleague] = [
    await userWith(id, ['teacher'], ['7A']),
    await userWith(id, ['teacher'], ['7A']),
  ];
  await correctKey(teacher, id, place('Q2B'));
  await finishWith(id, []);
  const { version, summary } = await lastKeyChange(teacher, id, 1);
  expect(summary).toBe('Changed the key of question Q2 from A to B');
  await expect(undoChange(colleague, id, version)).rejects.toThrow(AccessError);
  await undoChange(teacher, id, version);
  expect([await keysOf(id), (await listRuns(admin, id))[0].status]).toEqual([[0, 0], 'queued']);
  // The key is no longer a person's, so a file sets it again.
  await upload(id, QUESTIONS.replace('Q2,A', 'Q2,C'));
  expect(await keysOf(id)).toEqual([0, 2]);

  await correctKey(teacher, id, place('Q2B'));
  await upload(id, 'student,question,option,class\nBo,Q2,B,7B');
  await expect(undoChange(teacher, id, (await lastKeyChange(admin, id, 1)).version)).rejects.toThrow(
    AccessError,
  );
});

test('a key is not overwritten unseen, and undoing its correction brings back the request for it', async () => {
  const id = await courseWith(QUESTIONS, CLASSES);
  await doubtKey(await userWith(id, ['teacher'], ['7A']), id, place('Q1B'));
  await correctKey(admin, id, place('Q1B'), 0);
  await expect(correctKey(admin, id, place('Q1C'), 0)).rejects.toThrow('from A to B');
  await undoChange(admin, id, 1);
  expect([await keysOf(id), await readKeyDoubts(admin, id)]).toMatchObject([[0, 0], [place('Q1B')]]);
});
