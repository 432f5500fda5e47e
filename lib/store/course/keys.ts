import { NONE } from '@/lib/data/dataset';
import { InputError } from '@/lib/data/input-error';
import { studentAt } from '@/lib/data/responses';
import { AccessError, authorize, type Actor } from '@/lib/store/accounts/access';
import { read, write } from '@/lib/store/db/connection';
import { Draft, type ChangedCell } from '@/lib/store/labelling/changes/draft';
import { authorizeTeacher } from '@/lib/store/teaching/teacher-access';
import { optionAt, type Place } from './bank';
import { readResponses } from './course-state';
import { snapshotOf } from './snapshot';

const CHANGED_KEY = 'Changed the key of question';

/** A key is shared by every class, so a teacher changes it only where nobody else's students have answered. */
export async function mayChangeKey(actor: Actor, courseId: string, question: number): Promise<boolean> {
  const { may } = await authorize(actor, courseId, 'read');
  if (may.label || !may.teach) return may.label;
  const { data, identify } = await readResponses(actor, courseId);
  const first = data.question.indexOf(question);
  for (let row = first; row >= 0; row = data.question.indexOf(question, row + 1))
    if (!identify(studentAt(data, row))?.taught) return false;
  return first >= 0;
}

async function requireOption(actor: Actor, courseId: string, place: Place) {
  const bank = await snapshotOf((await authorize(actor, courseId, 'read')).course).bank();
  if (optionAt(bank, place) === NONE)
    throw new InputError('The question has no such option. Reload the page.');
  return bank.questions[place.question];
}

/** Sets a question's key, and turns down teachers' requests for any other. It may be the present key. */
export async function correctKey(actor: Actor, courseId: string, place: Place, seen?: number): Promise<void> {
  const { id, options } = await requireOption(actor, courseId, place);
  const { question, position } = place;
  if (!(await mayChangeKey(actor, courseId, question)))
    throw new AccessError('Other classes share this question, so only an expert can change its key.');
  await write(async (tx) => {
    const draft = new Draft(tx, actor, courseId);
    const cell = await draft.sheets.keys.cell(question);
    const { key } = cell.before;
    if (position !== key) cell.after = { key: position, keyFixed: true };
    const from = key === NONE ? '' : ` from ${options[key].name}`;
    await draft.commit('edit', `${CHANGED_KEY} ${id}${from} to ${options[position].name}`, seen);
    // Requests for this key are kept, so that they show again if the correction is undone.
    await tx.keyDoubt.deleteMany({ where: { question, position: { not: position }, class: { courseId } } });
  });
}

/** The correction that gave a question its key, if the actor made it or is an expert. */
export async function lastKeyChange(actor: Actor, courseId: string, question: number) {
  const { may } = await authorize(actor, courseId, 'read');
  const changes = await read().change.findMany({
    where: { courseId, kind: 'edit', undoneBy: null, summary: { startsWith: CHANGED_KEY } },
    orderBy: { version: 'desc' },
  });
  const change = changes.find(({ cells }) => (cells as unknown as ChangedCell[])[0].key === question);
  return change && (may.label || change.userId === actor.id)
    ? { version: change.version, summary: change.summary }
    : undefined;
}

/** Asks the experts for another key. Asking for the present one takes the request back. */
export async function doubtKey(actor: Actor, courseId: string, place: Place): Promise<void> {
  await authorizeTeacher(actor, courseId);
  const { classes: own } = await readResponses(actor, courseId);
  const { key } = await requireOption(actor, courseId, place);
  if (own.length === 0) throw new AccessError('You teach no class of this course.');
  const { question, position } = place;
  await write(async (tx) => {
    await tx.keyDoubt.deleteMany({ where: { question, classId: { in: own.map(({ id }) => id) } } });
    if (position !== key)
      await tx.keyDoubt.create({ data: { question, position, classId: own[0].id, userId: actor.id } });
  });
}

export async function readKeyDoubts(actor: Actor, courseId: string) {
  await authorize(actor, courseId, 'read');
  const doubts = await read().keyDoubt.findMany({ where: { class: { courseId } }, include: { class: true } });
  return doubts.map(({ question, position, class: { name } }) => ({ question, position, className: name }));
}
