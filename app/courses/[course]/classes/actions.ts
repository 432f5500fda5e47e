'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { InputError } from '@/lib/data/input-error';
import { createClass, deleteClass, moveStudents, renameClass } from '@/lib/store/teaching/rosters';

const id = z.coerce.number().pipe(z.int32());
const nameIn = (form: FormData) => z.string().parse(form.get('name'));

export async function addClass(courseId: string, form: FormData) {
  return act(
    async (actor) =>
      `/courses/${courseId}/classes/${await createClass(actor, courseId, nameIn(form))}/roster`,
  );
}

export async function saveClassName(courseId: string, classId: number, form: FormData) {
  return act((actor) => renameClass(actor, courseId, id.parse(classId), nameIn(form)));
}

export async function removeClass(courseId: string, classId: number) {
  return act(async (actor) => {
    await deleteClass(actor, courseId, id.parse(classId));
    return `/courses/${courseId}/classes`;
  });
}

export async function moveTicked(courseId: string, form: FormData) {
  return act(async (actor) => {
    const to = form.get('to');
    if (!to) throw new InputError('Choose the class to move them to.');
    const students = z.array(id).parse(form.getAll('student'));
    await moveStudents(actor, courseId, students, to === 'none' ? null : id.parse(to));
    // The page that they were moved from may be gone with its last student.
    if (form.get('from') === 'none') return `/courses/${courseId}/classes/${id.parse(to)}/roster`;
  });
}
