import { BeforeAfter } from '@/app/_charts/before-after';
import { Badge } from '@/app/_ui/badge';
import { ActionForm } from '@/app/_ui/forms/action-form';
import type { ReteachingEffect } from '@/lib/analysis/diagnosis/reteaching';
import { isoDay } from '@/lib/views/answers';
import type { CourseView } from '@/lib/views/course-view';
import { count, day } from '@/lib/views/format';
import type { Group } from '@/lib/views/teaching/groups';
import { effectOf, type GroupLesson } from '@/lib/views/teaching/lessons';
import { ErrorName } from './error-parts';
import { AddStudent, RemoveButton } from './lesson-changes';
import { recordReteaching } from './note-actions';

const MOST_NAMED = 40;
/** A longer list is no help in choosing. */
const MOST_TO_ADD = 200;
const today = () => isoDay(Date.now());

export function LessonForm({ view, group, number }: { view: CourseView; group: Group; number: number }) {
  return (
    <ActionForm
      action={recordReteaching.bind(null, view.course.id, group.key, number)}
      submit="Record"
      className="flex flex-col items-start gap-2"
    >
      <label className="flex items-center gap-2">
        Retaught on <input type="date" name="day" required defaultValue={today()} className="field" />
      </label>
      <label className="flex max-w-full items-center gap-2">
        To
        <select name="who" className="field">
          <option value="group">those who showed it then</option>
          <option value="everyone">everyone here</option>
        </select>
      </label>
      <label className="flex items-baseline gap-2">
        <input type="checkbox" name="answersCameAfter" /> That day’s answers came after the lesson
      </label>
      {view.knownAt !== view.data.time || !view.data.time ? (
        <p className="text-xs text-soft">Answers without a date count by when they were uploaded.</p>
      ) : null}
    </ActionForm>
  );
}

const OBSTACLES = {
  'nothing after':
    'None of them has had a chance to choose it since. Give a follow-up quiz and upload the answers.',
  'nothing before': 'There are no answers from before that day to compare with.',
};

const VERDICTS: Record<ReteachingEffect['verdict'], { words: string; text: string }> = {
  helped: { words: 'It helped', text: 'They chose it less often than they would have without the lesson.' },
  'no clear change': {
    words: 'No clear change',
    text: 'They did not choose it clearly less than they would have without the lesson.',
  },
  'too little evidence': {
    words: 'Cannot tell yet',
    text: 'There are too few answers to tell a change from chance. A follow-up quiz would add some.',
  },
};

/** `base` is given where the card must name its error. */
export async function LessonCard({
  view,
  group,
  lesson,
  base,
}: {
  view: CourseView;
  group: Group;
  lesson: GroupLesson;
  base?: string;
}) {
  const { cluster, time, members } = lesson;
  const effect = await effectOf(view, lesson);
  const about = (some: typeof members) => ({
    courseId: view.course.id,
    lesson: { number: cluster.number, time, studentIds: some.map(({ id }) => id) },
  });
  const present = new Set(members);
  const others = group.members.filter((member) => !present.has(member));
  return (
    <article aria-label={`Retaught on ${day(time)}`} className="card flex flex-col gap-2 p-4">
      {base && (
        <h3 className="font-medium">
          <ErrorName cluster={cluster} base={base} />
        </h3>
      )}
      <p className="flex flex-wrap items-center justify-between gap-2">
        <span>Retaught on {day(time)}</span>
        <Badge tone={effect.verdict === 'helped' ? 'good' : 'plain'}>{VERDICTS[effect.verdict].words}</Badge>
      </p>
      <p className="text-soft">
        {effect.obstacle ? OBSTACLES[effect.obstacle] : VERDICTS[effect.verdict].text}
      </p>
      {!effect.obstacle && <BeforeAfter {...effect} />}
      <details className="print:hidden">
        <summary className="text-xs text-soft">{count(members.length, 'student')}</summary>
        <ul className="my-2 flex flex-col gap-1">
          {members.slice(0, MOST_NAMED).map((member) => (
            <li key={member.id} className="flex flex-wrap items-center justify-between gap-2">
              {member.label}
              <RemoveButton
                {...about([member])}
                done={`${member.label} was absent on ${day(time)}.`}
                aria-label={`${member.label} was absent`}
              >
                Was absent
              </RemoveButton>
            </li>
          ))}
          {members.length > MOST_NAMED && (
            <li className="text-soft">and {members.length - MOST_NAMED} more</li>
          )}
        </ul>
        {others.length > 0 && others.length <= MOST_TO_ADD && (
          <AddStudent {...about([])} others={others.map(({ id, label }) => ({ id, label }))} />
        )}
        <RemoveButton
          {...about(members)}
          done={`The lesson of ${day(time)} is removed.`}
          confirm="Remove the record of this lesson?"
        >
          Remove this record
        </RemoveButton>
      </details>
    </article>
  );
}
