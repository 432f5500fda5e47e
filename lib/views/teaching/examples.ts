import { NONE } from '@/lib/data/dataset';
import { chosenOption, isReadable } from '@/lib/views/answers';
import type { CourseView } from '@/lib/views/course-view';
import { placesIn, type GroupDiagnosis } from './group-diagnosis';

/** An error's options with how many of the members met and chose each: readable ones first, then the most chosen. */
export function exampleAnswers(view: CourseView, { trace, members }: GroupDiagnosis) {
  const { data } = view;
  const { offers, chances } = trace;
  const placeOf = placesIn(members, data);
  const met = offers.map(() => new Headcount());
  const chose = new Map(trace.diagnostic.options.map((option) => [option, new Headcount()]));
  chances.students.forEach((student, s) => {
    if (placeOf[student] === NONE) return;
    for (let at = chances.start[s]; at < chances.start[s + 1]; at++) {
      met[chances.offer[at]].add(student);
      if (chances.picked[at]) chose.get(chosenOption(data, chances.rows[at]))?.add(student);
    }
  });
  return offers
    .flatMap(({ question, positions }, offer) =>
      positions.map((position) => {
        const option = data.optionStart[question] + position;
        const readable = isReadable(view.findings, question);
        return { question, option, readable, met: met[offer].size, chose: chose.get(option)?.size ?? 0 };
      }),
    )
    .sort((a, b) => Number(b.readable) - Number(a.readable) || b.chose - a.chose);
}

/** Counts distinct students, given that each one's rows come together. */
class Headcount {
  size = 0;
  private last = NONE;

  add(student: number): void {
    if (student !== this.last) this.size++;
    this.last = student;
  }
}
