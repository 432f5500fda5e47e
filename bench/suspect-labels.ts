/** How many wrong labels the responses expose, when every tenth is swapped for another error of its subject. */
import { fitAbility } from '@/lib/analysis/ability/ability';
import { findSuspectLabels } from '@/lib/analysis/discovery/suspect-labels';
import { locate } from '@/lib/data/dataset';
import { Random } from '@/lib/data/random';
import type { Courses } from './courses';
import { table } from './table';

export function suspectLabels(courses: Courses): void {
  const row = table('Contradicted labels', [
    'Course',
    'Labels',
    'Swapped',
    'Of those, flagged',
    'Others flagged',
  ]);
  for (const name of ['planted/school', 'planted/messy', 'planted/class', 'eedi']) {
    const { data, labels } = courses(name);
    const random = new Random(1);
    const subjectOf = ({ option }: { option: number }) => locate(data, option).question.subjects[0];
    const swapped = new Set<number>();
    const given = labels.map((label, i) => {
      const rivals = labels.filter(
        (other) => subjectOf(other) === subjectOf(label) && other.misconception !== label.misconception,
      );
      if (i % 10 > 0 || rivals.length === 0) return label;
      swapped.add(label.option);
      return { ...label, misconception: rivals[random.below(rivals.length)].misconception };
    });
    const flagged = findSuspectLabels(data, fitAbility(data), given);
    const caught = flagged.filter(({ option }) => swapped.has(option)).length;
    row(name, labels.length, swapped.size, caught, flagged.length - caught);
  }
}
