import { describe, expect, test } from 'vitest';
import { analyze } from '@/lib/analysis/discovery/analyze';
import { demoCourse, demoTruth } from '@/lib/analysis/simulator/demo/course';
import { createSuggester } from '@/lib/analysis/suggestions/suggestions';
import { selectStudents } from '@/lib/data/dataset';
import { NO_GUIDANCE } from '@/lib/data/guidance';
import { course } from '../diagnosis/course';

describe('suggestions', () => {
  const topOf = (suggest, labels, count) =>
    labels.filter(({ option, misconception }) =>
      suggest(option)
        .slice(0, count)
        .some((each) => each.misconception === misconception),
    ).length / labels.length;

  test('follow the responses, and leave room for errors that nobody has named', async () => {
    const { data, labels } = course;
    const { links } = await analyze(data, { settings: { method: 'default', seed: 1 }, without: ['network'] });
    const named = labels.filter(({ misconception }) => /\.[12]$/.test(misconception));
    const given = named.filter((_, i) => i % 3 === 0);
    const suggest = createSuggester(data, links).suggest({ ...NO_GUIDANCE, labels: given });
    const meanTop = (some) =>
      some.reduce((sum, { option }) => sum + suggest(option)[0].probability, 0) / some.length;
    const rest = named.filter((label) => !given.includes(label));
    expect(topOf(suggest, rest, 1)).toBeGreaterThan(0.9);
    expect(meanTop(rest)).toBeGreaterThan(0.8);
    expect(meanTop(labels.filter((label) => !named.includes(label)))).toBeLessThan(0.15);
  });

  const bank = selectStudents(demoCourse().data, []);
  const [given, rest] = [0, 1].map((side) =>
    demoTruth().labels.filter(({ option }) => Number(bank.questionOf[option] >= 32) === side),
  );

  test('follow the wording where there are no responses', () => {
    expect(topOf(createSuggester(bank).suggest({ ...NO_GUIDANCE, labels: given }), rest, 1)).toBeGreaterThan(
      0.45,
    );
  });

  test('never offer what was rejected, nor anything for an unnameable option or without labels', () => {
    const suggester = createSuggester(bank);
    const suggest = suggester.suggest({ labels: given, rejections: [rest[0]], unnameable: [rest[1].option] });
    expect(suggest(rest[0].option).map(({ misconception }) => misconception)).not.toContain(
      rest[0].misconception,
    );
    expect(suggest(rest[0].option).reduce((sum, { probability }) => sum + probability, 0)).toSatisfy(
      (sum) => sum > 0 && sum < 1,
    );
    expect(suggest(rest[1].option)).toEqual([]);
    expect(suggester.suggest(NO_GUIDANCE)(rest[0].option)).toEqual([]);
  });
});
