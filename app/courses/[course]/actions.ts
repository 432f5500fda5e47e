'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { InputError } from '@/lib/data/input-error';
import { cancelRun, startRun } from '@/lib/db/runs';

const wholeNumber = (name: string, least: number) => {
  const error = `${name} must be a whole number from ${least} to ${2 ** 31 - 1}.`;
  return z.coerce.number({ error }).pipe(z.int32({ error }).min(least, { error }));
};

const settingsSchema = z.object({
  method: z.enum(['default', 'paper']),
  seed: wholeNumber('The seed', 0).default(DEFAULT_SETTINGS.seed),
  k: wholeNumber('The number of clusters', 1).optional(),
  subject: z.string().optional(),
  blind: z.stringbool().optional(),
});

export async function runWithSettings(courseId: string, form: FormData) {
  return act(async (actor) => {
    const settings = settingsSchema.safeParse(
      Object.fromEntries([...form].filter(([, value]) => value !== '')),
    );
    if (!settings.success) throw new InputError(settings.error.issues[0].message);
    return `/courses/${courseId}/runs/${await startRun(actor, courseId, settings.data)}`;
  });
}

export async function runAgain(courseId: string) {
  return act((actor) => startRun(actor, courseId, DEFAULT_SETTINGS));
}

export async function stopRun(courseId: string, number: number) {
  return act((actor) => cancelRun(actor, courseId, z.int().parse(number)));
}
