/** How many decisions a simulated expert, who always answers correctly, needs to label a course from its clusters. */
import { group } from 'd3-array';
import { createReviewOrder } from '@/lib/analysis/suggestions/review-order';
import type { Cluster } from '@/lib/data/analysis';
import type { Courses, LabelledCourse } from './courses';
import { overSeeds, run } from './runs';
import { suspectLabels } from './suspect-labels';
import { percent, range, table } from './table';

const GOAL = 0.9;

/** Where the expert stands after a decision, which is a check of one option or the accepting of a cluster. */
interface Step {
  decisions: number;
  checks: number;
  right: number;
}

export async function labelling(courses: Courses): Promise<void> {
  const row = table('Labelling', [
    'Course',
    'Labelled options',
    'Agreeing checks before accepting a cluster',
    `Decisions until ${percent(GOAL, 0)} are right`,
    'Per labelled option',
    'The same, counting checks only',
    'Right after a third as many decisions',
  ]);
  for (const name of ['planted/school', 'planted/messy', 'eedi-bank']) {
    const course = courses(name);
    const total = new Set(course.labels.map(({ option }) => option)).size;
    const analyses = await overSeeds(3, (seed) => run(course, { seed }));
    for (const checks of [2, 3]) {
      const curves = analyses.map(({ clusters }) => new Expert(course, checks).work(clusters));
      const reached = curves.map((curve) => curve.find(({ right }) => right >= GOAL * total) as Step);
      row(
        name,
        total,
        checks,
        range(
          reached.map(({ decisions }) => decisions),
          (value) => value.toFixed(0),
        ),
        range(reached.map(({ decisions }) => decisions / total)),
        range(reached.map((step) => step.checks / total)),
        range(
          curves.map(
            (curve) => (curve.findLast(({ decisions }) => decisions <= total / 3)?.right ?? 0) / total,
          ),
          (share) => percent(share),
        ),
      );
    }
  }
  suspectLabels(courses);
}

/** It learns an option's label only by checking it, and an option without one costs a check like any other. */
class Expert {
  private readonly truth: Map<number, { misconception: string }[]>;
  private readonly right = new Set<number>();
  private readonly checked = new Set<number>();
  private readonly curve: Step[] = [];

  constructor(
    private readonly course: LabelledCourse,
    private readonly agreeingChecks: number,
  ) {
    this.truth = group(course.labels, ({ option }) => option);
  }

  /** The clusters, then the review queue, then whatever was accepted unchecked. No second run is made. */
  work(clusters: Cluster[]): Step[] {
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
    const open = createReviewOrder(
      data,
      chosen,
    )(new Float32Array(data.questionOf.length)).filter((option) => !done.has(option));
    for (const option of [...open, ...accepted]) this.check(option);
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
      this.record();
      break;
    }
    return waiting;
  }

  private check(option: number): string | undefined {
    const name = this.truth.get(option)?.[0].misconception;
    this.checked.add(option);
    if (name !== undefined) this.right.add(option);
    this.record();
    return name;
  }

  private record(): void {
    this.curve.push({ decisions: this.curve.length + 1, checks: this.checked.size, right: this.right.size });
  }
}
