import fs from 'node:fs';
import path from 'node:path';
import { group } from 'd3-array';
import Papa from 'papaparse';
import { bandOf, shows } from '@/lib/analysis/diagnosis/bands';
import { chooseDiagnosticOptions } from '@/lib/analysis/diagnosis/diagnostic-options';
import { createTracer } from '@/lib/analysis/diagnosis/tracer';
import { analyze } from '@/lib/analysis/discovery/analyze';
import { averagePrecision, calibrationError } from '@/lib/analysis/metrics/forecasts';
import { mean } from '@/lib/analysis/metrics/summaries';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { BLANK, wrongOptions, type Dataset } from '@/lib/data/dataset';
import { NO_GUIDANCE, type Label } from '@/lib/data/guidance';
import { Random } from '@/lib/data/random';
import { studentAt } from '@/lib/data/responses';
import type { Courses, LabelledCourse } from './courses';
import { percent, table } from './table';

export async function diagnosis(courses: Courses, folder: string): Promise<void> {
  const planted = table('Diagnosis against the truth', [
    'Data',
    'Average precision',
    'Holders among those given 0.7',
    'Calibration error',
  ]);
  for (const name of ['planted/class', 'planted/school', 'planted/bidmas', 'planted/messy']) {
    const { data, labels } = courses(name);
    const { data: truth } = Papa.parse<Record<string, string>>(
      fs.readFileSync(path.join(folder, name, 'truth.csv'), 'utf8'),
      { header: true, skipEmptyLines: true },
    );
    const given = new Map(
      (await diagnoses(data, labels)).map(({ student, misconception, probability }) => [
        `${data.students[student]} ${misconception}`,
        probability,
      ]),
    );
    const forecasts = truth.map(({ student, misconception, holds }) => ({
      probability: given.get(`${student} ${misconception}`) ?? 0,
      outcome: holds === '1',
    }));
    const likely = forecasts.filter(({ probability }) => probability >= 0.7);
    planted(
      name,
      averagePrecision(forecasts),
      percent(mean(likely.map(({ outcome }) => Number(outcome)))),
      calibrationError(forecasts),
    );
  }

  const arbitrary = table('Diagnosis with arbitrary labels', ['Data', 'Student-error pairs given 0.7']);
  for (const name of ['planted/null', 'planted/taught']) {
    const { data } = courses(name);
    const labels = new Random(1)
      .shuffled(wrongOptions(data))
      .map((option, i) => ({ option, misconception: String(i % 20) }));
    arbitrary(
      name,
      percent(mean((await diagnoses(data, labels)).map(({ probability }) => Number(probability >= 0.7))), 2),
    );
  }
  heldOutPicks(courses('eedi'));
}

/** As `misstep analyze --labels` gives them: after a guided run, which may add options to an error. */
async function diagnoses(data: Dataset, labels: Label[]) {
  const { clusters, ability } = await analyze(data, {
    settings: DEFAULT_SETTINGS,
    guidance: { ...NO_GUIDANCE, labels },
  });
  const tracer = createTracer(data, ability);
  return [...group(labels, ({ misconception }) => misconception)].flatMap(([misconception, own]) => {
    const cluster = clusters.find((each) => each.misconception === misconception);
    const diagnostic = chooseDiagnosticOptions(own, cluster?.members ?? [], cluster?.status === 'supported');
    return tracer.trace(diagnostic).diagnoses.map((each) => ({ ...each, misconception }));
  });
}

/** Hides one labelled question at a time, diagnoses without it, and looks at who then chose the error there. */
function heldOutPicks({ data, labels }: LabelledCourse): void {
  const whole = createTracer(data);
  const groups = {
    listed: { picked: 0, expected: 0, chances: 0 },
    others: { picked: 0, expected: 0, chances: 0 },
  };
  const errors = optionsByName(labels);
  for (const [hidden, own] of group(labels, ({ option }) => data.questionOf[option])) {
    const tracer = createTracer(
      { ...data, answer: data.answer.map((answer, row) => (data.question[row] === hidden ? BLANK : answer)) },
      whole.abilities.model,
    );
    for (const [misconception, here] of optionsByName(own)) {
      const options = (errors.get(misconception) ?? []).filter((option) => !here.includes(option));
      const listed = new Map(
        tracer
          .trace({ options, tentative: false })
          .diagnoses.map((each) => [each.student, shows(bandOf(each))]),
      );
      if (![...listed.values()].includes(true)) continue;
      const { rows, picked, expectedOdds } = whole.chances({ options: here, tentative: false });
      rows.forEach((row, i) => {
        if (!listed.has(studentAt(data, row))) return;
        const group = listed.get(studentAt(data, row)) ? groups.listed : groups.others;
        group.picked += picked[i];
        group.expected += expectedOdds[i] / (1 + expectedOdds[i]);
        group.chances++;
      });
    }
  }
  const { listed, others } = groups;
  const sameAbility = (listed.expected * others.picked) / others.expected;
  const row = table('Eedi: choosing the error on a held-out question', [
    'Answers of listed students',
    'They chose it',
    'Others of the same ability',
    'Ratio',
  ]);
  row(
    listed.chances,
    percent(listed.picked / listed.chances),
    percent(sameAbility / listed.chances),
    (listed.picked / sameAbility).toFixed(2),
  );
}

export function optionsByName(labels: Label[]): Map<string, number[]> {
  return new Map(
    [...group(labels, ({ misconception }) => misconception)].map(([name, own]) => [
      name,
      own.map(({ option }) => option),
    ]),
  );
}
