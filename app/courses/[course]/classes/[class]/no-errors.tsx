import { Empty } from '@/app/_ui/empty';
import { Link } from '@/app/_ui/link';
import { NoData } from '@/app/courses/[course]/no-data';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import { groupAddress } from '@/lib/views/addresses';
import type { CourseView } from '@/lib/views/course-view';
import type { Group } from '@/lib/views/teaching/groups';

/** Says why a class's page lists no error, which is not always good news. */
export function NoErrors({ view, group }: { view: CourseView; group: Group }) {
  const { course, findings } = view;
  const home = `/courses/${course.id}`;
  if (course.responses === 0) return <NoData courseId={course.id} />;
  if (group.members.length === 0) {
    return (
      <Empty title="Nobody is in this class yet" text="Move students here from the list of all students.">
        <Link href={`${groupAddress(view)}/roster`} className="button">
          See all students
        </Link>
      </Empty>
    );
  }
  if (findings.clusters.every((cluster) => diagnosticOptionsOf(cluster).tentative)) {
    return (
      <Empty
        title="No error is known in this course yet"
        text="Errors appear once many students’ answers bear them out, or as soon as someone says which wrong options show which error."
      >
        {course.may.label && (
          <Link href={`${home}/review`} className="button button-primary">
            Name errors
          </Link>
        )}
        <Link href={`${home}/questions`} className="button">
          See the questions
        </Link>
      </Empty>
    );
  }
  return (
    <Empty
      title="Nobody here clearly shows a known error"
      text="One wrong answer may be a slip, so nobody is listed for it. A few more questions can tell."
    >
      <Link href={`${groupAddress(view, group.key)}/quiz`} className="button">
        Make a follow-up quiz
      </Link>
    </Empty>
  );
}
