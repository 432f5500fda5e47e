'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { correctKey, doubtKey } from '@/lib/store/course/keys';

const index = z.coerce.number().pipe(z.int32().min(0));
const placeIn = (question: number, form: FormData) => ({
  question: index.parse(question),
  position: index.parse(form.get('key') ?? undefined),
});

export async function saveKey(courseId: string, question: number, form: FormData) {
  const seen = form.has('seen') ? index.parse(form.get('seen')) : undefined;
  return act((actor) => correctKey(actor, courseId, placeIn(question, form), seen));
}

export async function flagKey(courseId: string, question: number, form: FormData) {
  return act((actor) => doubtKey(actor, courseId, placeIn(question, form)));
}
