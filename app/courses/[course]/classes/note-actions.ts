'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { loadGroups } from '@/app/_server/load-groups';
import { InputError } from '@/lib/data/input-error';
import { DAY } from '@/lib/formats/tables/dates';
import { recordLesson, removeLesson, saveVerdict } from '@/lib/store/teaching/teacher-notes';
import { activityOf, readDay } from '@/lib/views/answers';
import { diagnoseGroup } from '@/lib/views/teaching/group-diagnosis';
import { isShowing, statusBefore } from '@/lib/views/teaching/student-status';

const verdictSchema = z.object({
  studentId: z.int32(),
  number: z.int32(),
  holds: z.boolean().nullable(),
  picked: z.int32().min(0),
  chances: z.int32().min(0),
});

const lessonSchema = z.object({ number: z.int32(), time: z.int(), studentIds: z.array(z.int32()) });

export async function judge(courseId: string, verdict: z.infer<typeof verdictSchema>) {
  return act((actor) => saveVerdict(actor, courseId, verdictSchema.parse(verdict)));
}

export async function recordReteaching(courseId: string, groupKey: string, number: number, form: FormData) {
  return act(async (actor) => {
    const { view, groups } = await loadGroups(courseId);
    const members = groups.find(({ key }) => key === groupKey)?.members;
    const cluster = view.findings.clusters.find((candidate) => candidate.number === number);
    if (!members || !cluster)
      throw new InputError('This class or error is no longer listed. Reload the page.');
    const start = readDay(z.string().parse(form.get('day')));
    if (Number.isNaN(start)) throw new InputError('Choose the day of the lesson.');
    // Allow one more day, since the user's today may still be tomorrow in UTC.
    if (start > Date.now() + DAY && !(start <= activityOf(view.data, members).last))
      throw new InputError('That day is still to come. Record the lesson once you have taught it.');
    // Undated answers count by their upload's time, so those uploaded later today come after the lesson.
    const end = Math.min(start + DAY - 1, view.data.time ? Infinity : Math.max(start, Date.now()));
    const time = form.has('answersCameAfter') ? start : end;

    // Chosen by what was known then: today's list would leave out those whom the lesson helped.
    const error = await diagnoseGroup(view, members, cluster);
    const taught =
      form.get('who') === 'everyone'
        ? members
        : members.filter((member) => isShowing(statusBefore(view, error, member, time)));
    if (taught.length === 0)
      throw new InputError('Nobody showed this error before that day. Check the date, or choose everyone.');
    await recordLesson(actor, courseId, { number, time, studentIds: taught.map(({ id }) => id) });
  });
}

export async function forgetReteaching(courseId: string, lesson: z.infer<typeof lessonSchema>) {
  return act((actor) => removeLesson(actor, courseId, lessonSchema.parse(lesson)));
}

/** For students who were left out of a lesson, or taken out of it by mistake. */
export async function addToReteaching(courseId: string, lesson: z.infer<typeof lessonSchema>) {
  return act((actor) => recordLesson(actor, courseId, lessonSchema.parse(lesson)));
}
