import { readCourseState } from '@/lib/store/course/course-state';

/** Undefined for a user who does not teach. */
export const readTeacherNotes = async (actor, courseId) => (await readCourseState(actor, courseId)).notes;
