'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { textIn } from '@/app/_server/form';
import { InputError } from '@/lib/data/input-error';
import { authorize, ROLES } from '@/lib/store/accounts/access';
import { setRoles } from '@/lib/store/accounts/roles';
import { renameCourse } from '@/lib/store/course/courses';
import { tidyName } from '@/lib/store/course/text-limits';
import { eraseCourse } from '@/lib/store/privacy/erasure';

export async function saveRoles(courseId: string, form: FormData) {
  const ticked = (prefix: string) => ({
    roles: z.array(z.enum(ROLES)).parse(form.getAll(`${prefix}role`)),
    classIds: form.getAll(`${prefix}class`).map(Number),
  });
  return act((actor) =>
    setRoles(actor, courseId, { userId: textIn(form, 'user'), ...ticked('') }, ticked('shown-')),
  );
}

export async function saveCourseName(courseId: string, form: FormData) {
  return act((actor) => renameCourse(actor, courseId, textIn(form, 'name')));
}

export async function removeCourse(courseId: string, form: FormData) {
  return act(async (actor) => {
    const { course } = await authorize(actor, courseId, 'administer');
    if (tidyName(textIn(form, 'name')) !== course.name)
      throw new InputError('That is not this course’s name.');
    await eraseCourse(actor, courseId);
    return '/admin/backups';
  });
}
