import { NONE, type Dataset } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import type { Random } from '@/lib/data/random';

const UNSEEN_SHARE = 1 / 3;
const FEWEST_CLASSES = 6;

/** Sets a third of the students aside: whole classes where there are enough, since classmates share a teacher. */
export function holdOut(
  { students, classOf }: Dataset,
  random: Random,
): { seen: number[]; unseen: number[] } {
  const classes = [...groupBy(students.keys(), (s) => (classOf[s] === NONE ? -1 - s : classOf[s])).values()];
  const wanted = UNSEEN_SHARE * students.length;
  const wholeClasses =
    classes.length >= FEWEST_CLASSES && classes.every((members) => members.length <= wanted);
  const [seen, unseen]: number[][] = [[], []];
  for (const unit of random.shuffled(wholeClasses ? classes : students.map((_, s) => [s]))) {
    const side = unseen.length + unit.length / 2 < wanted ? unseen : seen;
    for (const student of unit) side.push(student);
  }
  return { seen, unseen };
}
