import { z } from 'zod';
import { InputError } from '@/lib/data/input-error';
import { authorize, type Actor } from '@/lib/store/accounts/access';
import { write } from '@/lib/store/db/connection';
import { Draft } from '@/lib/store/labelling/changes/draft';
import { snapshotOf } from './snapshot';
import { tidySubjects, tidyText } from './text-limits';

const schema = z.object({
  text: z.string().optional(),
  subjects: z.array(z.string()).optional(),
  /** By position. */
  options: z.array(z.string().nullish()).optional(),
});

/** What is left out stays as it is. */
export type WordingEdit = z.infer<typeof schema>;

/** Changes a question's text, its options' text and its subjects. Runs read those, so one is queued. */
export async function reword(
  actor: Actor,
  courseId: string,
  question: number,
  given: WordingEdit,
  seen?: number,
): Promise<void> {
  const { course } = await authorize(actor, courseId, 'label');
  const { text, subjects, options = [] } = schema.parse(given);
  const stored = (await snapshotOf(course).bank()).questions.at(z.int().min(0).parse(question));
  if (!stored || stored.options.length < options.length) {
    throw new InputError('This question’s options have changed. Reload the page.');
  }
  await write(async (tx) => {
    const draft = new Draft(tx, actor, courseId);
    const { after } = await draft.sheets.wordings.cell(question);
    if (text !== undefined) after.text = tidyText(text);
    if (subjects) after.subjects = tidySubjects(subjects);
    options.forEach((option, position) => {
      if (typeof option === 'string') after.options[position] = tidyText(option);
    });
    await draft.commit('edit', `Edited question ${stored.id}`, seen);
  });
}
