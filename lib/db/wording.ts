import { z } from 'zod';
import { InputError } from '@/lib/data/input-error';
import { authorize, type Actor } from './access';
import { loadBank } from './bank';
import { Draft } from './changes/draft';
import type { Wording } from './changes/library-store';
import { write } from './connection';
import { tidySubjects, tidyText } from './names';

export type { Wording };

const schema = z.object({ text: z.string(), subjects: z.array(z.string()), options: z.array(z.string()) });

/** Changes a question's text, its options' text and its subjects. Runs read those, so one is queued. */
export async function reword(
  actor: Actor,
  courseId: string,
  question: number,
  given: Wording,
  seen?: number,
): Promise<void> {
  const { course } = await authorize(actor, courseId, 'label');
  const { text, subjects, options } = schema.parse(given);
  const stored = (await loadBank(course)).questions.at(z.int().min(0).parse(question));
  if (stored?.options.length !== options.length) {
    throw new InputError('This question’s options have changed. Reload the page.');
  }
  await write(async (tx) => {
    const draft = new Draft(tx, actor, courseId);
    (await draft.sheets.wordings.cell(question)).after = {
      text: tidyText(text),
      subjects: tidySubjects(subjects),
      options: options.map(tidyText),
    };
    await draft.commit('edit', `Edited question ${stored.id}`, seen);
  });
}
