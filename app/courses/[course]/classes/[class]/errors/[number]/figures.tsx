import { ShareBars } from '@/app/_charts/share-bars';
import { Trend } from '@/app/_charts/trend';
import { load } from '@/app/_server/load';
import { colourOf } from '@/app/_ui/cluster-mark';
import { LessonCard, LessonForm } from '@/app/courses/[course]/classes/lessons';
import { readCourseVerdicts } from '@/lib/store/teaching/teacher-notes';
import type { CourseView } from '@/lib/views/course-view';
import { percent, whole } from '@/lib/views/format';
import {
  shareIn,
  shareInCourse,
  type GroupDiagnosis,
  type Share,
} from '@/lib/views/teaching/group-diagnosis';
import type { Group } from '@/lib/views/teaching/groups';
import { lessonsIn } from '@/lib/views/teaching/lessons';
import { momentsOf, trendOf } from '@/lib/views/teaching/trends';

const CARD = 'card flex break-inside-avoid flex-col gap-2 p-4';
const MOST_LESSONS = 6;

export async function ErrorFigures({
  view,
  group,
  error,
}: {
  view: CourseView;
  group: Group;
  error: GroupDiagnosis;
}) {
  const { cluster } = error;
  const moments = momentsOf(view, group.members);
  const verdicts = await load(readCourseVerdicts, view.course.id, cluster.number);
  const [here, course] = [shareIn(error), await shareInCourse(view, cluster, verdicts)];
  const bar = (label: string, { some, of }: Share) => ({
    label,
    share: some / of,
    text: `${percent(some / of)}: ${whole(some)} of ${whole(of)}`,
  });
  const bars = [
    ...(here.of > 0 ? [{ ...bar(group.name, here), strong: true }] : []),
    ...(course.of > here.of ? [bar('Whole course', course)] : []),
  ];
  const lessons = lessonsIn(view, group.members).filter((lesson) => lesson.cluster === cluster);

  return (
    <aside className="flex flex-col gap-3">
      {bars.length > 0 && (
        <section className={CARD}>
          <h2>How common it is</h2>
          <ShareBars label="Students who show it" bars={bars} />
          <p className="text-xs text-soft">Of the students who have had a chance to choose it.</p>
        </section>
      )}
      {moments.labels.length > 1 && (
        <section className={CARD}>
          <h2>Students who showed it</h2>
          <Trend
            counts={trendOf(error, moments).counts}
            labels={moments.labels}
            colour={colourOf(cluster.number)}
          />
          <p className="text-xs text-soft">It takes a few answers to tell, so early counts are low.</p>
        </section>
      )}
      {lessons.slice(0, MOST_LESSONS).map((lesson) => (
        <LessonCard key={lesson.time} view={view} group={group} lesson={lesson} />
      ))}
      <section className={`${CARD} print:hidden`}>
        <h2>Have you retaught it?</h2>
        <LessonForm view={view} group={group} number={cluster.number} />
      </section>
    </aside>
  );
}
