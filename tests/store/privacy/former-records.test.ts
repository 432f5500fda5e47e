import { expect, test } from 'vitest';
import { backUp } from '@/lib/store/backups/make';
import { restoreCourses } from '@/lib/store/backups/restore-course';
import { read } from '@/lib/store/db/connection';
import { listImports } from '@/lib/store/imports/imports';
import { undoImport } from '@/lib/store/imports/undo';
import { eraseStudent, previewErasure } from '@/lib/store/privacy/erasure';
import { mergeStudents } from '@/lib/store/teaching/merges';
import { admin, courseWith, QUESTIONS, upload } from '@/tests/store/fixture';
import { histories, importAs } from '@/tests/store/importing';

const answers = (...rows) => ['student,question,option', ...rows].join('\n');
const idOf = async (courseId, name) => (await read().student.findFirst({ where: { courseId, name } })).id;
const undoLast = async (id) => undoImport(admin, id, (await listImports(admin, id))[0].id);

test.each([
  ['who was in the course beside them', true],
  ['who has another address', false],
])('a restore brings back an erased student’s namesake %s', async (_, isBeside) => {
  const grid = (email, option) => `Name,Email,Q1,Q2\nKEY,,A,A\nSam Smith,${email}@school.test,${option},A`;
  const id = await courseWith();
  const add = (email, option) => importAs(admin, id, [grid(email, option)], { quiz: 'Quiz 1', match: 'new' });
  if (isBeside) await add('first', 'B');
  await add('second', 'C');
  const backup = await backUp('manual');
  await undoLast(id);
  if (!isBeside) await add('first', 'B');
  await eraseStudent(admin, id, await idOf(id, 'Sam Smith'));
  await restoreCourses(backup, [id]);
  expect(Object.values(await histories(id))).toEqual(['Quiz 1 Q1C Quiz 1 Q2A']);
});

test('a student who came again after a restore is erased from what that restore replaced', async () => {
  const id = await courseWith(QUESTIONS, answers('Bo,Q1,A'));
  const backup = await backUp('manual');
  await upload(id, answers('Zed,Q1,B'));
  const { replaced } = await restoreCourses(backup, [id]);
  await upload(id, answers('Zed,Q1,B'));
  expect((await previewErasure(admin, id, await idOf(id, 'Zed'))).backups).toMatchObject([
    { file: replaced },
  ]);
  await eraseStudent(admin, id, await idOf(id, 'Zed'));
  await restoreCourses(replaced, [id]);
  expect(await histories(id)).toEqual({ Bo: 'Q1A' });
});

test('a merged record whose import was undone is erased with its student', async () => {
  const id = await courseWith(QUESTIONS, answers('Bo,Q1,A', 'Philippa,Q1,B'));
  await upload(id, answers('Pip,Q2,B'));
  await mergeStudents(admin, id, await idOf(id, 'Philippa'), await idOf(id, 'Pip'));
  const backup = await backUp('manual');
  await undoLast(id);
  await eraseStudent(admin, id, await idOf(id, 'Philippa'));
  await restoreCourses(backup, [id]);
  expect(await histories(id)).toEqual({ Bo: 'Q1A' });
});
