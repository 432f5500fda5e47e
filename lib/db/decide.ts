import { z } from 'zod';
import { isWrong, NONE } from '@/lib/data/dataset';
import { InputError } from '@/lib/data/input-error';
import { authorize, type Actor } from './access';
import { optionAt, placeOf, type Place } from './bank';
import { write, type Transaction } from './connection';
import { takeNumbers, type LabelSource } from './decisions';
import { readFindings, type Findings } from './findings';
import { tidyName } from './names';

const options = z.array(z.object({ question: z.int().min(0), position: z.int().min(0) }));

const decisionSchema = z.discriminatedUnion('kind', [
  /** Names or renames a cluster, and accepts the given members. */
  z.object({ kind: z.literal('name'), cluster: z.int(), name: z.string(), options }),
  /** Agrees with a cluster or a suggestion. */
  z.object({ kind: z.literal('accept'), to: z.int(), options }),
  /** `to` is a cluster's number, or the name of a misconception, which is created if it is new. */
  z.object({ kind: z.literal('move'), from: z.int().optional(), to: z.int().or(z.string()), options }),
  /** Moves options out of a cluster, or turns down a suggestion. */
  z.object({ kind: z.literal('reject'), from: z.int(), options }),
  z.object({ kind: z.literal('mark-unnameable'), options }),
  z.object({ kind: z.literal('unmark-unnameable'), options }),
]);

export type Decision = z.infer<typeof decisionSchema>;

/** Stores one decision whole. It shows at once, outlives every run and guides the next. */
export async function decide(actor: Actor, courseId: string, given: Decision): Promise<void> {
  await authorize(actor, courseId, 'label');
  const decision = decisionSchema.parse(given);
  await write(async (tx) => {
    const edit = new Edit(tx, actor.id, courseId, await readFindings(actor, courseId), decision.options);
    switch (decision.kind) {
      case 'name':
        await edit.name(decision.cluster, tidyName(decision.name));
        await edit.label(decision.cluster, 'accepted');
        break;
      case 'accept':
        await edit.label(decision.to, 'accepted');
        break;
      case 'move': {
        const to =
          typeof decision.to === 'number' ? decision.to : await edit.numberFor(tidyName(decision.to));
        if (decision.from !== undefined && decision.from !== to) await edit.reject(decision.from);
        await edit.label(to, 'chosen');
        break;
      }
      case 'reject':
        await edit.reject(decision.from);
        break;
      case 'mark-unnameable':
        await edit.markUnnameable();
        break;
      case 'unmark-unnameable':
        await edit.unmarkUnnameable();
    }
    await tx.course.update({ where: { id: courseId }, data: { decisionVersion: { increment: 1 } } });
  });
}

/** The steps that decisions are made of, each applied to the decision's options. */
class Edit {
  private readonly options: Set<number>;

  constructor(
    private readonly tx: Transaction,
    private readonly userId: string,
    private readonly courseId: string,
    private readonly findings: Findings,
    private readonly places: Place[],
  ) {
    this.options = new Set(places.map((place) => optionAt(findings.bank, place)));
    if ([...this.options].some((option) => option === NONE || !isWrong(findings.bank, option))) {
      throw new InputError('That is not a wrong option of this course. Reload the page.');
    }
  }

  async name(number: number, name: string): Promise<void> {
    const { tx, courseId } = this;
    const taken = this.findings.clusters.find((other) => other.name === name && other.number !== number);
    if (taken) {
      throw new InputError(
        `Cluster ${taken.number} has this name. If this is the same error, use “Move all”.`,
      );
    }
    await this.keep(number);
    await tx.misconception.updateMany({ where: { courseId, number }, data: { name } });
    await tx.label.deleteMany({ where: { courseId, number, source: 'anchor' } });
  }

  async numberFor(name: string): Promise<number> {
    const { tx, courseId } = this;
    const existing = this.findings.clusters.find((cluster) => cluster.name === name);
    if (existing) return existing.number;
    const number = await takeNumbers(tx, courseId, 1);
    await tx.misconception.create({ data: { courseId, number, name } });
    return number;
  }

  async label(number: number, source: LabelSource): Promise<void> {
    const { tx, courseId, userId } = this;
    await this.keep(number);
    await this.unmarkUnnameable();
    for (const place of this.places) {
      const key = { courseId, ...place, number };
      await tx.rejection.deleteMany({ where: key });
      await tx.label.deleteMany({ where: { courseId, ...place, source: 'anchor' } });
      if (!(await tx.label.count({ where: key })))
        await tx.label.create({ data: { ...key, source, userId } });
    }
  }

  async reject(number: number): Promise<void> {
    const { tx, courseId, userId } = this;
    await this.keep(number);
    for (const place of this.places) {
      const key = { courseId, ...place, number };
      await tx.label.deleteMany({ where: key });
      if (!(await tx.rejection.count({ where: key })))
        await tx.rejection.create({ data: { ...key, userId } });
    }
  }

  async markUnnameable(): Promise<void> {
    const { tx, courseId, userId } = this;
    await this.unmarkUnnameable();
    for (const place of this.places) {
      await tx.label.deleteMany({ where: { courseId, ...place } });
      await tx.unnameable.create({ data: { courseId, ...place, userId } });
    }
  }

  async unmarkUnnameable(): Promise<void> {
    const { tx, courseId } = this;
    for (const place of this.places) await tx.unnameable.deleteMany({ where: { courseId, ...place } });
  }

  /** Makes a run's cluster a misconception of the course, so that decisions about it outlive the run. */
  private async keep(number: number): Promise<void> {
    const { tx, courseId, userId } = this;
    const cluster = this.findings.clusters.find((candidate) => candidate.number === number);
    const stored = await tx.misconception.findUnique({ where: { courseId_number: { courseId, number } } });
    if (stored?.name) return;
    if (!cluster) throw new InputError('A newer run has replaced this cluster. Reload the page.');
    if (!stored) await tx.misconception.create({ data: { courseId, number } });

    const staying = cluster.members.filter(({ option }) => !this.options.has(option));
    const anchor = staying.find(({ source }) => source === 'anchor') ?? staying.find(({ source }) => !source);
    if (anchor && !anchor.source) {
      const place = placeOf(this.findings.bank, anchor.option);
      await tx.label.create({ data: { courseId, number, ...place, source: 'anchor', userId } });
    }
  }
}
