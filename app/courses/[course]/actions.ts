'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { settingsIn, wholeNumberField } from '@/app/_server/settings-form';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { cancelRun, startRun } from '@/lib/store/runs/runs';

const settingsSchema = z.object({
  method: z.enum(['default', 'paper']),
  seed: wholeNumberField('The seed', 0).default(DEFAULT_SETTINGS.seed),
  k: wholeNumberField('The number of clusters', 1).optional(),
  subject: z.string().optional(),
  blind: z.stringbool().optional(),
});

export async function runWithSettings(courseId: string, form: FormData) {
  return act(async (actor) => {
    const settings = settingsIn(form, settingsSchema);
    return `/courses/${courseId}/runs/${await startRun(actor, courseId, settings)}`;
  });
}

export async function runAgain(courseId: string) {
  return act((actor) => startRun(actor, courseId, DEFAULT_SETTINGS));
}

export async function stopRun(courseId: string, number: number) {
  return act((actor) => cancelRun(actor, courseId, z.int().parse(number)));
}
