import { group } from 'd3-array';
import { bandOf, BANDS, shows } from '@/lib/analysis/diagnosis/bands';
import type { Diagnosis } from '@/lib/data/analysis';
import { memoByIdentity } from '@/lib/runtime/memoize';
import type { ShownStudent } from '@/lib/store/course/roster';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { Verdict } from '@/lib/store/teaching/teacher-notes';
import type { CourseView } from '@/lib/views/course-view';
import { bandsByStudent, traceOf } from './tracing';

export interface ListedStudent extends Diagnosis, ShownStudent {
  band: 'likely' | 'possible';
}

/** The students who show an error, surest first. It leaves out those whom the user may not see or has dismissed. */
export async function studentsShowing(view: CourseView, cluster: ShownCluster): Promise<ListedStudent[]> {
  if (cluster.members.length === 0 || view.data.answer.length === 0) return [];
  const listed = listing(view, cluster);
  return (await traceOf(view, cluster)).diagnoses
    .flatMap((diagnosis) => {
      const band = bandOf(diagnosis);
      const shown = shows(band) && listed(diagnosis.student);
      return shown ? { ...diagnosis, ...shown, band } : [];
    })
    .sort((a, b) => b.probability - a.probability);
}

/** How many of those are in each band. */
export async function countShowing(view: CourseView, cluster: ShownCluster) {
  const { students, bands } = await bandsByStudent(view, cluster);
  const [listed, counts] = [listing(view, cluster), { likely: 0, possible: 0 }];
  students.forEach((student, i) => {
    const band = BANDS[bands[i]];
    if (shows(band) && listed(student)) counts[band]++;
  });
  return counts;
}

function listing(view: CourseView, cluster: ShownCluster) {
  const verdicts = verdictsOn(view, cluster);
  return (student: number) => {
    const shown = view.identify(student);
    return shown && verdicts.get(shown.id)?.holds !== false ? shown : undefined;
  };
}

const verdictsByError = memoByIdentity((notes: CourseView['notes']) =>
  group(notes?.verdicts ?? [], ({ number }) => number),
);

/** The verdicts on an error that the user may see, by student id. */
export function verdictsOn({ notes }: CourseView, { number }: ShownCluster): Map<number, Verdict> {
  return new Map(
    verdictsByError(notes)
      .get(number)
      ?.map((verdict) => [verdict.studentId, verdict]),
  );
}

/** The rows of the Dataset behind a student's diagnosis, oldest first. */
export async function rowsBehindDiagnosis(
  view: CourseView,
  cluster: ShownCluster,
  student: number,
): Promise<number[]> {
  return (await traceOf(view, cluster, [{ student }])).timeline(student).map(({ row }) => row);
}

export function countIn(students: ListedStudent[], band: ListedStudent['band']): number {
  return students.filter((student) => student.band === band).length;
}
