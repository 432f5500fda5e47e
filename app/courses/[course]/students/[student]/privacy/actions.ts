'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { eraseStudent } from '@/lib/store/privacy/erasure';

export async function removeStudent(courseId: string, studentId: number) {
  return act(async (actor) => {
    const elsewhere = await eraseStudent(actor, courseId, z.int32().parse(studentId));
    return elsewhere.length > 0
      ? `/admin/backups?elsewhere=${elsewhere.slice(0, 50).join('-')}`
      : '/admin/backups';
  });
}
