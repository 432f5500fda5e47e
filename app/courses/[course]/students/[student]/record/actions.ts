'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { mergeStudents, separateStudent } from '@/lib/store/teaching/merges';
import { renameStudent } from '@/lib/store/teaching/rosters';

const id = z.int32();

export async function saveStudentName(courseId: string, studentId: number, form: FormData) {
  return act((actor) =>
    renameStudent(actor, courseId, id.parse(studentId), z.string().parse(form.get('name'))),
  );
}

export async function mergeRecord(courseId: string, keptId: number, otherId: number) {
  return act((actor) => mergeStudents(actor, courseId, id.parse(keptId), id.parse(otherId)));
}

export async function separateRecord(courseId: string, recordId: number) {
  return act((actor) => separateStudent(actor, courseId, id.parse(recordId)));
}
