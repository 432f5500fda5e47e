import { locate } from '@/lib/data/dataset';
import type { Courses } from './courses';
import { run } from './runs';
import { table } from './table';

/** Eedi's subject 33. */
const SUBJECT = 'BIDMAS';

export async function paperStudy(courses: Courses): Promise<void> {
  const row = table("The paper's recipe", [
    'Data',
    'Method',
    'k',
    'Labelled options',
    'ARI',
    'Fowlkes-Mallows',
    'Seconds',
  ]);
  const studies = [['eedi', SUBJECT], ['planted/bidmas'], ['planted/school']];
  for (const study of studies) {
    const { data, labels: all } = courses(study[0]);
    const subject = study.at(1);
    const labels = all.filter(
      ({ option }) => !subject || locate(data, option).question.subjects.includes(subject),
    );
    const k = new Set(labels.map(({ misconception }) => misconception)).size;
    for (const settings of [
      { method: 'paper', k },
      { method: 'default', k },
      { method: 'default', k: undefined },
    ] as const) {
      const { clustering, timings } = (await run({ data, labels }, { ...settings, subject })).report;
      row(
        study.join(', '),
        settings.method,
        settings.k ?? 'free',
        labels.length,
        clustering?.ari.toFixed(3),
        clustering?.fowlkesMallows.toFixed(3),
        Math.round(timings.total),
      );
    }
  }
}
