/** How many decisions a simulated expert, who always answers correctly, needs to label a course from its clusters. */
import type { Cluster } from '@/lib/data/analysis';
import { wrongOptions } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import { reviewOrder } from '@/lib/inference/review-order';
import type { Courses, LabelledCourse } from './courses';
import { overSeeds, run } from './runs';
import { percent, range, table } from './table';

const GOAL = 0.9;

export async function labelling(courses: Courses): Promise<void> {
  const row = table('Labelling', [
    'Course',
    'Labelled options',
    'Agreeing checks before accepting a cluster',
    `Decisions until ${percent(GOAL, 0)} are right`,
    'Per labelled option',
    'Right after a third as many',
  ]);
  for (const name of ['planted/school', 'planted/messy', 'eedi', 'eedi-bank']) {
    const course = courses(name);
    const total = new Set(course.labels.map(({ option }) => option)).size;
    const analyses = await overSeeds(3, (seed) => run(course, { seed }));
    for (const checks of [2, 3]) {
      const curves = analyses.map(({ clusters }) => new Expert(course, checks).work(clusters));
      const needed = curves.map((curve) => 1 + curve.findIndex((right) => right >= GOAL * total));
      const early = curves.map((curve) => curve[Math.min(curve.length, Math.floor(total / 3)) - 1] / total);
      const perOption = needed.map((decisions) => decisions / total);
      row(
        name,
        total,
        checks,
        range(needed, (value) => value.toFixed(0)),
        range(perOption),
        range(early, (share) => percent(share)),
      );
    }
  }
}

/** It learns an option's label only by checking it, and an option without one costs a check like any other. */
class Expert {
  private readonly truth: Map<number, { misconception: string }[]>;
  private readonly right = new Set<number>();
  private readonly checked = new Set<number>();
  /** How many labelled options are right after each decision. */
  private readonly curve: number[] = [];

  constructor(
    private readonly course: LabelledCourse,
    private readonly agreeingChecks: number,
  ) {
    this.truth = groupBy(course.labels, ({ option }) => option);
  }

  /** The clusters, then the review queue, then whatever was accepted unchecked. No second run is made. */
  work(clusters: Cluster[]): number[] {
    const { data } = this.course;
    const accepted = clusters
      .toSorted((a, b) => b.members.length - a.members.length)
      .flatMap((cluster) => this.review(cluster))
      .sort((a, b) => a.confidence - b.confidence)
      .map(({ option }) => option);

    const chosen = new Int32Array(data.questionOf.length);
    data.answer.forEach((answer, row) => {
      if (answer >= 0) chosen[data.optionStart[data.question[row]] + answer]++;
    });
    const done = new Set([...this.checked, ...accepted]);
    const open = wrongOptions(data).filter((option) => !done.has(option));
    for (const option of [...reviewOrder(data, open, chosen, () => 0), ...accepted]) this.check(option);
    return this.curve;
  }

  /** Checks members, least certain first, until enough in a row agree. Accepting the rest is one more decision. */
  private review({ members }: Cluster): Cluster['members'] {
    const waiting = members.toSorted((a, b) => b.confidence - a.confidence);
    const names: (string | undefined)[] = [];
    for (let member; (member = waiting.pop());) {
      const name = this.check(member.option);
      const last = [...names, name].slice(-this.agreeingChecks);
      names.push(name);
      if (name === undefined || waiting.length < 2) continue;
      if (last.length < this.agreeingChecks || last.some((other) => other !== name)) continue;
      for (const { option } of waiting) {
        if (this.truth.get(option)?.some(({ misconception }) => misconception === name))
          this.right.add(option);
      }
      this.curve.push(this.right.size);
      break;
    }
    return waiting;
  }

  private check(option: number): string | undefined {
    const name = this.truth.get(option)?.[0].misconception;
    this.checked.add(option);
    if (name !== undefined) this.right.add(option);
    this.curve.push(this.right.size);
    return name;
  }
}
