import type { ShownStudent } from '@/lib/store/course/roster';
import type { CourseView } from './course-view';

export function groupAddress({ course }: CourseView, key: string | number = 'all'): string {
  return `/courses/${course.id}/classes/${key}`;
}

export function studentAddress({ course }: CourseView, { id }: Pick<ShownStudent, 'id'>): string {
  return `/courses/${course.id}/students/${id}`;
}

/** By its place in the bank, counted from 1, since its name may be any text. */
export function questionAddress({ course }: CourseView, question: number): string {
  return `/courses/${course.id}/questions/${question + 1}`;
}
