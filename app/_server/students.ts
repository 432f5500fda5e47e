import type { Diagnosis } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import type { Findings } from '@/lib/db/findings';
import { isLabelled, type ShownCluster } from '@/lib/db/overlay';
import type { ShownStudent } from '@/lib/db/responses';
import { bandOf } from '@/lib/inference/bands';
import { createTracer } from '@/lib/inference/tracer';
import { derived } from './derived';
import type { CourseView } from './load';

export interface ListedStudent extends Diagnosis, ShownStudent {
  band: 'likely' | 'possible';
}

/** One wrong answer may be a slip, whatever the model makes of it. */
const FEWEST_PICKS = 2;

const tracing = derived((data: Dataset, { result, outOfDate }: Findings) => ({
  tracer: createTracer(data, outOfDate ? undefined : result?.ability),
  // By set of options, so that a decision about one cluster leaves the others' diagnoses in place.
  listed: new Map<string, Diagnosis[]>(),
}));

/** A named error is not pinned on a student through options that neither a person nor the responses back. */
export function tellingOptions({ name, status, members }: ShownCluster): number[] {
  const telling = name === null || status === 'supported' ? members : members.filter(isLabelled);
  return telling.map(({ option }) => option);
}

/** Those whom the user may see, firmest evidence first. */
export function studentsShowing(view: CourseView, cluster: ShownCluster): ListedStudent[] {
  const options = tellingOptions(cluster);
  if (options.length === 0 || view.data.answer.length === 0) return [];
  const { tracer, listed } = tracing(view.data, view.findings);
  const diagnoses =
    listed.get(options.join()) ??
    tracer
      .diagnose(options)
      .filter((diagnosis) => diagnosis.picked >= FEWEST_PICKS && bandOf(diagnosis) !== 'unlikely')
      .sort((a, b) => b.probability - a.probability);
  listed.set(options.join(), diagnoses);
  return diagnoses.flatMap((diagnosis) => {
    const shown = view.identify(diagnosis.student);
    return shown ? { ...diagnosis, ...shown, band: bandOf(diagnosis) as ListedStudent['band'] } : [];
  });
}

/** The rows of the Dataset behind a student's diagnosis, oldest first. */
export function chancesOf(view: CourseView, cluster: ShownCluster, student: number): number[] {
  return tracing(view.data, view.findings).tracer.chances(student, tellingOptions(cluster));
}

export function countIn(students: ListedStudent[], band: ListedStudent['band']): number {
  return students.filter((student) => student.band === band).length;
}
