import type { ShownQuestion } from '@/app/_ui/question-card';
import { placeOf } from '@/lib/db/bank';
import type { CourseView } from './load';
import { timesChosen } from './options';

export function shownQuestion({ course, findings, data }: CourseView, index: number): ShownQuestion {
  const file = findings.pictures.get(index);
  return {
    question: data.questions[index],
    counts: [...timesChosen(data).subarray(data.optionStart[index], data.optionStart[index + 1])],
    picture: file && `/courses/${course.id}/images/${file}`,
  };
}

export function shownOption(view: CourseView, option: number): ShownQuestion {
  const { question, position } = placeOf(view.data, option);
  return { ...shownQuestion(view, question), position };
}
