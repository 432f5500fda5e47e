'use server';

import { z } from 'zod';
import { demoCourse } from '@/lib/analysis/simulator/demo/course';
import { requireAdministrator } from '@/lib/store/accounts/access';
import { createCourse, listCourses } from '@/lib/store/course/courses';
import { importUpload } from '@/lib/store/imports/imports';
import { act } from './_server/act';

export async function addCourse(form: FormData) {
  return act(async (actor) => {
    const course = await createCourse(actor, { name: z.string().parse(form.get('name')) });
    return `/courses/${course.id}/data`;
  });
}

export async function openDemo() {
  return act(async (actor) => {
    requireAdministrator(actor);
    const { name, data, labels } = demoCourse();
    const course =
      (await listCourses(actor)).find(({ simulated }) => simulated) ??
      (await createCourse(actor, { name, simulated: true }));
    if (course.dataVersion === 0) {
      await importUpload(actor, course.id, () => ({ data, labels, notices: [], files: [] }));
    }
    return `/courses/${course.id}/clusters`;
  });
}
