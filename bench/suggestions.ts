import { calibrationError } from '@/lib/analysis/metrics/forecasts';
import { mean } from '@/lib/analysis/metrics/summaries';
import { createSuggester } from '@/lib/analysis/suggestions/suggestions';
import { locate } from '@/lib/data/dataset';
import { NO_GUIDANCE, type Label } from '@/lib/data/guidance';
import { Random } from '@/lib/data/random';
import type { Courses } from './courses';
import { run } from './runs';
import { percent, table } from './table';

export async function suggestions(courses: Courses): Promise<void> {
  const row = table('Suggestions', [
    'Data',
    'Labels given',
    'Options asked',
    'First right',
    'In the top three',
    'Calibration error',
    'Right when given 50% or more',
  ]);
  for (const name of ['eedi-bank', 'eedi', 'planted/school']) {
    const { data, labels } = courses(name);
    const suggester = createSuggester(data, (await run({ data, labels })).links);
    const numberOf = ({ option }: Label) => Number(locate(data, option).question.id.replace(/\D/g, ''));
    const random = new Random(1);
    const names = random.shuffled(new Set(labels.map(({ misconception }) => misconception)));
    const splits = {
      'even questions': labels.filter((label) => numberOf(label) % 2 === 0),
      'odd questions': labels.filter((label) => numberOf(label) % 2 === 1),
      'half of a third of the errors': labels.filter(
        ({ misconception }) => names.indexOf(misconception) % 3 === 0 && random.uniform() < 0.5,
      ),
    };
    for (const [split, given] of Object.entries(splits)) {
      const suggest = suggester.suggest({ ...NO_GUIDANCE, labels: given });
      const named = new Set(given.map(({ misconception }) => misconception));
      const asked = labels
        .filter((label) => !given.includes(label))
        .map(({ option, misconception }) => ({
          answerable: named.has(misconception),
          top: suggest(option)
            .slice(0, 3)
            .map((suggestion) => ({
              probability: suggestion.probability,
              outcome: suggestion.misconception === misconception,
            })),
        }));
      const answerable = asked.filter((each) => each.answerable);
      const within = (rank: number) =>
        percent(mean(answerable.map(({ top }) => Number(top.slice(0, rank).some(({ outcome }) => outcome)))));
      const shown = asked.flatMap(({ top }) => top);
      const firm = shown.filter(({ probability }) => probability >= 0.5);
      row(
        name,
        split,
        answerable.length,
        within(1),
        within(3),
        calibrationError(shown),
        `${percent(mean(firm.map(({ outcome }) => Number(outcome))), 0)} of ${firm.length}`,
      );
    }
  }
}
