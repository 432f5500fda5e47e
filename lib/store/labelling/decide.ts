import { z } from 'zod';
import { authorize, type Actor } from '@/lib/store/accounts/access';
import { writeWithFindings } from '@/lib/store/course/snapshot';
import { tidyName } from '@/lib/store/course/text-limits';
import { Draft } from './changes/draft';
import { Edit } from './edit';

const options = z.array(z.object({ question: z.int().min(0), position: z.int().min(0) }));
/** A cluster's number, or the name of a misconception, which is created if it is new. */
const to = z.int().or(z.string());
const note = z.string().optional();

const decisionSchema = z.discriminatedUnion('kind', [
  /** Names or renames a cluster, and accepts the given members. */
  z.object({ kind: z.literal('name'), cluster: z.int(), name: z.string(), options }),
  /** Agrees with a cluster, a suggestion or the map. */
  z.object({ kind: z.literal('accept'), to, options }),
  /** Without `from`, the options keep any other labels. */
  z.object({ kind: z.literal('move'), from: z.int().optional(), to, options }),
  /** Moves options out of a cluster, or turns down a suggestion. */
  z.object({ kind: z.literal('reject'), from: z.int(), options }),
  z.object({ kind: z.literal('mark-unnameable'), options }),
  z.object({ kind: z.literal('unmark-unnameable'), options }),
  /** Moves options to a new, unnamed cluster. */
  z.object({ kind: z.literal('split'), from: z.int(), options }),
  /** Moves all of a cluster's labels and the given members, and retires it. */
  z.object({ kind: z.literal('merge'), from: z.int(), to: z.int(), options }),
  /** `to` is null for "no nameable error". */
  z.object({ kind: z.literal('blind'), to: to.nullable(), options }),
  /** Writes a library entry: a new one without `cluster`. A field that is left out stays as it is. */
  z.object({
    kind: z.literal('describe'),
    cluster: z.int().optional(),
    name: note,
    description: note,
    teachingNote: note,
    subjects: z.array(z.string()).optional(),
  }),
  z.object({ kind: z.literal('archive'), cluster: z.int(), archived: z.boolean() }),
]);

export type Decision = z.infer<typeof decisionSchema>;

/**
 * Stores one decision whole. It shows at once, outlives every run and guides the next. It is refused if what
 * it alters has changed since `seen`, the version of the findings that its author was looking at. Resolves
 * to the version that it produces, or undefined if it changes nothing.
 */
export async function decide(actor: Actor, courseId: string, given: Decision, seen?: number) {
  await authorize(actor, courseId, 'label');
  const decision = decisionSchema.parse(given);
  return writeWithFindings(courseId, async (tx, findings) => {
    const draft = new Draft(tx, actor, courseId);
    const places = 'options' in decision ? decision.options : [];
    const edit = await Edit.of(draft, findings, places);
    const summary = await apply(edit, decision);
    // A blind label overwrites nobody's, and a refusal would tell its author what others chose.
    return draft.commit('edit', summary, decision.kind === 'blind' ? undefined : seen);
  });
}

/** Resolves to what was done, in words. */
async function apply(edit: Edit, decision: Decision): Promise<string> {
  const { what, entries } = edit;
  switch (decision.kind) {
    case 'name': {
      const before = entries.title(decision.cluster);
      await entries.rename(decision.cluster, tidyName(decision.name));
      await edit.dropAnchors(decision.cluster);
      await edit.label(decision.cluster, 'accepted');
      const labelled = decision.options.length > 0 ? `, with ${what}` : '';
      return `Named ${before} ${entries.title(decision.cluster)}${labelled}`;
    }
    case 'accept': {
      const number = await entries.numberFor(decision.to);
      await edit.label(number, 'accepted');
      return `Labelled ${what} ${entries.title(number)}`;
    }
    case 'move': {
      const [{ from }, number] = [decision, await entries.numberFor(decision.to)];
      const leaves = from !== undefined && from !== number;
      if (leaves) await edit.reject(from);
      await edit.label(number, 'chosen');
      return leaves
        ? `Moved ${what} from ${entries.title(from)} to ${entries.title(number)}`
        : `Labelled ${what} ${entries.title(number)}`;
    }
    case 'reject':
      await edit.reject(decision.from);
      return `Ruled out ${entries.title(decision.from)} for ${what}`;
    case 'mark-unnameable':
      edit.markUnnameable(true);
      return `Marked ${what} “no nameable error”`;
    case 'unmark-unnameable':
      edit.markUnnameable(false);
      return `Took “no nameable error” off ${what}`;
    case 'split': {
      const number = await entries.create(null);
      await edit.reject(decision.from);
      await edit.label(number, 'accepted');
      return `Split ${what} off ${entries.title(decision.from)} as ${entries.title(number)}`;
    }
    case 'merge': {
      const summary = `Merged ${entries.title(decision.from)} into ${entries.title(decision.to)}`;
      await edit.merge(decision.from, decision.to);
      return summary;
    }
    case 'blind':
      await edit.labelBlind(decision.to === null ? null : await entries.numberFor(decision.to));
      return `Labelled ${what} blind`;
    case 'describe': {
      const number = decision.cluster ?? (await entries.create(null));
      if (decision.name !== undefined || decision.cluster === undefined)
        await entries.rename(number, tidyName(decision.name ?? ''));
      await entries.describe(number, decision);
      return `${decision.cluster === undefined ? 'Added' : 'Edited'} ${entries.title(number)} in the library`;
    }
    case 'archive':
      await entries.archive(decision.cluster, decision.archived);
      return `${decision.archived ? 'Archived' : 'Restored'} ${entries.title(decision.cluster)}`;
  }
}
