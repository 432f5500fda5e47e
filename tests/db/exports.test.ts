import { expect, test } from 'vitest';
import { read } from '@/lib/db/connection';
import { exportCourse } from '@/lib/db/exports';
import { renameClass } from '@/lib/db/rosters';
import { admin, courseWith, QUESTIONS } from './fixture';

test('a course is exported with its classes as they are called now', async () => {
  const id = await courseWith(QUESTIONS, 'student,question,option,class\nAl,Q1,A,9A\nBo,Q1,B,9B');
  const exported = async () => {
    const { data } = await exportCourse(admin, id);
    return data.students.map((name, s) => `${name} ${data.classes[data.classOf[s]]}`);
  };
  expect(await exported()).toEqual(['Al 9A', 'Bo 9B']);
  const renamed = await read().class.findFirstOrThrow({ where: { courseId: id, name: '9A' } });
  await renameClass(admin, id, renamed.id, '10A');
  expect(await exported()).toEqual(['Al 10A', 'Bo 9B']);
});
