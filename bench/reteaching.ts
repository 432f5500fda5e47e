import { bandOf, shows } from '@/lib/analysis/diagnosis/bands';
import type { MisconceptionTrace } from '@/lib/analysis/diagnosis/misconception-trace';
import { reteachingEffect } from '@/lib/analysis/diagnosis/reteaching';
import { createTracer, type Tracer } from '@/lib/analysis/diagnosis/tracer';
import { mean } from '@/lib/analysis/metrics/summaries';
import { simulate } from '@/lib/analysis/simulator/simulate';
import type { Dataset } from '@/lib/data/dataset';
import { Random } from '@/lib/data/random';
import { optionsByName } from './diagnosis';
import { percent, table } from './table';

/** Of the retaught students, this share is cured. A cured one still makes this share of their former picks. */
const CURED = 0.8;
const STILL_PICKS = 0.2;

export function reteaching(): void {
  const row = table('Reteaching in simulated courses', [
    'Students',
    'Retaught',
    'Trials',
    'Sham date: "helped"',
    'Planted effect: "helped"',
  ]);
  for (const [students, inClasses, courses] of [
    [28, 1, 40],
    [560, 1, 10],
    [560, 20, 10],
  ]) {
    const trials = Array.from({ length: courses }, (_, seed) =>
      trialsIn(300 + seed, students, inClasses),
    ).flat();
    row(
      students,
      `the listed students of ${inClasses === 1 ? 'one class' : 'all classes'}`,
      trials.length,
      percent(mean(trials.map(({ sham }) => sham))),
      percent(mean(trials.map(({ planted }) => planted))),
    );
  }
}

/** For each error, reteaches halfway through the term those who were listed then. */
function trialsIn(seed: number, students: number, inClasses: number) {
  const { data, labels } = simulate({
    seed,
    students,
    questions: 60,
    subjects: 2,
    unevenTeaching: 0.3,
    subjectStrengths: 0.3,
  });
  const times = data.time ?? new Float64Array();
  const time = times[30] - 3_600_000;
  const tracer = createTracer(data);
  const random = new Random(seed);
  return [...optionsByName(labels).values()].flatMap((options) => {
    const trace = tracer.trace({ options, tentative: false });
    const group = [...data.students.keys()].filter((student) => {
      const then = trace.timeline(student).findLast(({ row }) => times[row] < time);
      return data.classOf[student] < inClasses && then && shows(bandOf(then));
    });
    if (group.length === 0) return [];
    const helped = (each: Tracer) =>
      Number(reteachingEffect(each, trace.diagnostic, group, time).verdict === 'helped');
    const cured = group.filter(() => random.uniform() < CURED);
    return {
      sham: helped(tracer),
      planted: helped(createTracer(cure(trace, cured, time, random))),
    };
  });
}

function cure(trace: MisconceptionTrace, students: number[], time: number, random: Random): Dataset {
  const { data } = trace.abilities;
  const answer = data.answer.slice();
  for (const { row, chose } of students.flatMap((student) => trace.timeline(student))) {
    if (chose && (data.time?.[row] ?? 0) >= time && random.uniform() >= STILL_PICKS)
      answer[row] = data.questions[data.question[row]].key;
  }
  return { ...data, answer };
}
