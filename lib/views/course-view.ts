import type { CourseState } from '@/lib/store/course/course-state';
import type { readCourseSummary } from '@/lib/store/course/courses';

/** A course as one user sees it: all that the pages about clusters, options and students draw on. */
export interface CourseView extends CourseState {
  course: Awaited<ReturnType<typeof readCourseSummary>>;
}
