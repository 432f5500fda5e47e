import { expect, test } from 'vitest';
import { readCourse } from '@/lib/formats/read-course';
import { AccessError } from '@/lib/store/accounts/access';
import { readResponses } from '@/lib/store/course/course-state';
import { listImports } from '@/lib/store/imports/imports';
import { planImport } from '@/lib/store/imports/plan';
import { previewOf } from '@/lib/store/imports/preview';
import { admin, courseWith, QUESTIONS, shown, userWith } from '@/tests/store/fixture';
import { histories, importAs } from '@/tests/store/importing';

const answers = (...rows) => ['student,question,option,class', ...rows].join('\n');
const named = (...rows) => ['Name,ID,What is this?,What is that?', 'KEY,,A,A', ...rows].join('\n');

/** All that the uploader is shown. */
async function seenBy(actor, id, text) {
  const plan = await planImport(actor, id, (known, context) =>
    readCourse([{ name: 'f', bytes: Buffer.from(text) }], known, context),
  );
  return { asks: plan.asks, preview: previewOf(plan) };
}

test("a teacher's import makes a class of their own, and a namesake in another class is another student", async () => {
  const id = await courseWith(QUESTIONS, answers('Sam,Q1,B,9A'));
  const [teacher, other] = [await userWith(id, ['teacher']), await userWith(id, ['teacher'], ['9A'])];
  await importAs(teacher, id, [answers('Sam,Q1,C,9B')]);
  await importAs(teacher, id, [answers('Sam,Q2,C,')]);
  expect([await histories(id, teacher), await histories(id, other)]).toEqual([
    { Sam: 'Q1C Q2C' },
    { Sam: 'Q1B' },
  ]);
});

test("a teacher cannot file students under another's class, or under none", async () => {
  const id = await courseWith(QUESTIONS, answers('Sam,Q1,B,9A'));
  const teacher = await userWith(id, ['teacher']);
  await expect(importAs(teacher, id, [answers('Bo,Q1,C,9a')])).rejects.toThrow('that you do not teach');
  await expect(importAs(teacher, id, [answers('Bo,Q1,C,')])).rejects.toThrow('Which class');
  await expect(importAs(teacher, id, [answers('Bo,Q1,C,')], { class: '9A' })).rejects.toThrow(
    'that you do not teach',
  );
  await importAs(teacher, id, [answers('Bo,Q1,C,9A')], { rename: '9A maths' });
  await importAs(teacher, id, [answers('Cy,Q1,C,9A')]);
  expect((await readResponses(teacher, id)).classes).toMatchObject([{ name: '9A maths' }]);
  expect(Object.keys(await histories(id, teacher))).toEqual(['Bo', 'Cy']);
});

test("a teacher's preview is the same whoever is in the other classes", async () => {
  const previews = [];
  for (const theirs of ['Sam Reed,4,B,B', 'Tess Lund,9,B,B']) {
    const id = await courseWith();
    await importAs(admin, id, [named(theirs)], { class: '9A' });
    previews.push(
      await seenBy(await userWith(id, ['teacher']), id, named('Sam Reed,4,B,B', 'Sam Read,,A,B')),
    );
  }
  expect(previews[0]).toEqual(previews[1]);
});

test('a teacher changes the key, wording and labels only of questions that are theirs alone', async () => {
  const id = await courseWith(QUESTIONS, answers('Sam,Q1,B,9A', 'Bo,Q1,B,9B', 'Bo,Q2,B,9B'));
  const teacher = await userWith(id, ['teacher'], ['9B']);
  await importAs(teacher, id, [
    'question,correct_option,text,option_A\nQ1,C,Mine,x\nQ2,C,Mine,x\nQ3,C,Mine,x',
    'question,option,misconception\nQ1,B,Shared\nQ2,B,Own',
    'misconception,description\nOwn,Not for a teacher to say',
  ]);
  const { questions } = (await readResponses(admin, id)).data;
  expect(questions.slice(0, 3).map(({ key, text, options }) => [key, text, options[0].text])).toEqual([
    [0, undefined, '1'],
    [2, 'Mine', 'x'],
    [0, undefined, '3'],
  ]);
  expect(await shown(id)).toEqual({ Own: ['Q2B'] });
  expect((await listImports(teacher, id))[0].notices.join()).toMatch(
    /stand for Q1, Q3.*only an expert can change them: 2/,
  );
});

test("an expert is shown no name, id or class from another's import", async () => {
  const id = await courseWith();
  await importAs(admin, id, [named('Samuel Reed,s-4471,B,B', 'Tessa Lund,s-9902,B,B')], { class: '9A' });
  const expert = await userWith(id, ['expert']);
  const seen = await seenBy(expert, id, named('Samuel Read,,B,B', 'Somebody Else,s-9902,A,A'));
  expect(JSON.stringify([seen, await listImports(expert, id)])).not.toMatch(/Reed|Tessa|4471|file-0/);
  expect(JSON.stringify(await seenBy(admin, id, named('Samuel Read,,B,B')))).toContain('Samuel Reed');
});

test('an expert who also teaches cannot draw students into their own class', async () => {
  const id = await courseWith(QUESTIONS, answers('Sam,Q1,B,9A'));
  const both = await userWith(id, ['expert', 'teacher']);
  await importAs(both, id, [answers('Sam,Q2,B,Mine')]);
  expect(Object.keys(await histories(id, both))).not.toContain('Sam');
  expect(await histories(id)).toEqual({ Sam: 'Q1B Q2B' });
});

test('a researcher cannot import', async () => {
  const id = await courseWith(QUESTIONS);
  await expect(importAs(await userWith(id, ['researcher']), id, [answers('Sam,Q1,B,')])).rejects.toThrow(
    AccessError,
  );
});

test('hiding names hides the names of files', async () => {
  const id = await courseWith('student,question,option,unused\nSam,Q1,B,');
  expect(JSON.stringify(await listImports(admin, id))).toContain('file-0');
  expect(JSON.stringify(await listImports(admin, id, { hideNames: true }))).not.toContain('file-0');
});
