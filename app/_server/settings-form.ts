import { z } from 'zod';
import { InputError } from '@/lib/data/input-error';

export function wholeNumberField(name: string, least: number, most = 2 ** 31 - 1) {
  const error = `${name} must be a whole number from ${least} to ${most}.`;
  return z.coerce.number({ error }).pipe(z.int32({ error }).min(least, { error }).max(most, { error }));
}

/** A form's fields, of which the empty ones count as absent and those named in `lists` may repeat. */
export function settingsIn<Settings>(
  form: FormData,
  schema: z.ZodType<Settings>,
  lists: string[] = [],
): Settings {
  const settings = schema.safeParse({
    ...Object.fromEntries([...form].filter(([, value]) => value !== '')),
    ...Object.fromEntries(lists.map((name) => [name, [...new Set(form.getAll(name))]])),
  });
  if (!settings.success) throw new InputError(settings.error.issues[0].message);
  return settings.data;
}
