import type { Question } from '@/lib/data/dataset';
import { placeOf } from '@/lib/store/course/bank';
import type { CourseView } from './course-view';
import { timesChosen } from './options';

/** Plain data, so that the map can fetch it. */
export interface ShownQuestion {
  question: Question;
  /** Of the option to mark. */
  position?: number;
  /** How often each option was chosen. */
  counts: number[];
  /** The address of its image. */
  picture?: string;
}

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
