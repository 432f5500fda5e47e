'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { eraseStudent } from '@/lib/db/erasure';

export async function removeStudent(courseId: string, studentId: number) {
  return act(async (actor) => {
    await eraseStudent(actor, courseId, z.int32().parse(studentId));
    return '/admin/backups';
  });
}
