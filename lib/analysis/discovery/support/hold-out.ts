import { group } from 'd3-array';
import { NONE, type Dataset } from '@/lib/data/dataset';
import type { Random } from '@/lib/data/random';

const UNSEEN_SHARE = 1 / 2;
/** As a share of all students. With a larger class, the halves could be too uneven. */
const LARGEST_CLASS = 0.3;

/** Sets half of the students aside: whole classes where there are enough, since classmates share a teacher. */
export function holdOut(
  { students, classOf }: Dataset,
  random: Random,
): { seen: number[]; unseen: number[] } {
  const classes = [...group(students.keys(), (s) => (classOf[s] === NONE ? -1 - s : classOf[s])).values()];
  const wanted = UNSEEN_SHARE * students.length;
  const wholeClasses = classes.every((members) => members.length <= LARGEST_CLASS * students.length);
  const [seen, unseen]: number[][] = [[], []];
  for (const unit of random.shuffled(wholeClasses ? classes : students.map((_, s) => [s]))) {
    const side = unseen.length + unit.length / 2 < wanted ? unseen : seen;
    for (const student of unit) side.push(student);
  }
  return { seen, unseen };
}
