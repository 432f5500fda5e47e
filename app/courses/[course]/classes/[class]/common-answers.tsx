import { Link } from '@/app/_ui/link';
import { Heading } from '@/app/courses/[course]/classes/table-parts';
import { OptionCard } from '@/app/courses/[course]/option-card';
import { isWrong, rowsOf } from '@/lib/data/dataset';
import { Tally } from '@/lib/data/tally';
import { questionAddress } from '@/lib/views/addresses';
import { chosenOption } from '@/lib/views/answers';
import type { CourseView } from '@/lib/views/course-view';
import { whole } from '@/lib/views/format';
import type { Group } from '@/lib/views/teaching/groups';
import { fewOf } from '@/lib/views/teaching/tracing';

const MOST_SHOWN = 6;
const FEWEST_STUDENTS = 2;

/** The most chosen wrong answers, for a class in which no error has been found yet. */
export function CommonAnswers({ view, group }: { view: CourseView; group: Group }) {
  const { data } = view;
  const [chose, met] = [new Tally(data.questionOf.length), new Tally(data.questions.length)];
  for (const student of fewOf(group.members, data) ?? []) {
    const rows = rowsOf(data, student).filter((row) => data.answer[row] >= 0);
    for (const question of new Set(rows.map((row) => data.question[row]))) met.add(question, 1);
    for (const option of new Set(rows.map((row) => chosenOption(data, row))))
      if (isWrong(data, option)) chose.add(option, 1);
  }
  const options = chose.top(MOST_SHOWN).filter((option) => chose.get(option) >= FEWEST_STUDENTS);
  if (options.length === 0) return null;
  return (
    <>
      <Heading title="Commonest wrong answers" text="What students here chose. It does not say why." />
      <section
        aria-label="Commonest wrong answers"
        className="grid grid-cols-1 items-start gap-3 lg:grid-cols-2"
      >
        {options.map((option) => {
          const question = data.questionOf[option];
          const note = (
            <Link href={`${questionAddress(view, question)}?class=${group.key}`} className="link text-xs">
              {whole(chose.get(option))} of {whole(met.get(question))} here chose it
            </Link>
          );
          return <OptionCard key={option} view={view} option={option} note={note} />;
        })}
      </section>
    </>
  );
}
