import { setImmediate, setTimeout } from 'node:timers/promises';
import type { AbilityModel, Diagnosis } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import { isLabelled, type ShownCluster } from '@/lib/db/overlay';
import { inTurn, perProcess } from '@/lib/db/process-state';
import type { ShownStudent } from '@/lib/db/responses';
import type { Verdict } from '@/lib/db/teacher-notes';
import { backingOf, type Backing } from '@/lib/inference/backing';
import { bandOf, shows } from '@/lib/inference/bands';
import type { ErrorTrace } from '@/lib/inference/error-trace';
import { createTracer, type Tracer } from '@/lib/inference/tracer';
import { derived } from './derived';
import type { CourseView } from './load';

export interface ListedStudent extends Diagnosis, ShownStudent {
  band: 'likely' | 'possible';
}

/** Long enough for the rest of a page to be sent first. */
const HEAD_START_MS = 40;

/** The options through which students are traced. Moving an option into an unnamed cluster labels nothing yet. */
export function backing({ name, status, members }: ShownCluster): Backing {
  const labelled = name === null ? [] : members.filter(isLabelled);
  return backingOf(labelled, members, status === 'supported');
}

/** Those whom the user may see and has not dismissed it for, firmest evidence first. */
export async function studentsShowing(view: CourseView, cluster: ShownCluster): Promise<ListedStudent[]> {
  if (cluster.members.length === 0 || view.data.answer.length === 0) return [];
  const verdicts = verdictsOn(view, cluster);
  return listedIn(await traceOf(view, cluster)).flatMap((diagnosis) => {
    const shown = view.identify(diagnosis.student);
    if (!shown || verdicts.get(shown.id)?.holds === false) return [];
    return { ...diagnosis, ...shown, band: bandOf(diagnosis) as ListedStudent['band'] };
  });
}

/** Across the whole course, firmest evidence first. */
export const listedIn = derived(({ diagnoses }: ErrorTrace) =>
  diagnoses.filter((diagnosis) => shows(bandOf(diagnosis))).sort((a, b) => b.probability - a.probability),
);

/** The user's, by student id. */
export function verdictsOn({ notes }: CourseView, { number }: ShownCluster): Map<number, Verdict> {
  const verdicts = notes?.verdicts.filter((verdict) => verdict.number === number);
  return new Map(verdicts?.map((verdict) => [verdict.studentId, verdict]));
}

/** The rows of the Dataset behind a student's diagnosis, oldest first. */
export function chancesOf(view: CourseView, cluster: ShownCluster, student: number): number[] {
  return tracingOf(view)
    .trace(cluster)
    .timeline(student)
    .map(({ row }) => row);
}

export function countIn(students: ListedStudent[], band: ListedStudent['band']): number {
  return students.filter((student) => student.band === band).length;
}

export function tracerOf(view: CourseView): Tracer {
  return tracingOf(view).tracer;
}

/** Tracing blocks the thread, so errors take turns and other requests are answered in between. */
export async function traceOf(view: CourseView, cluster: ShownCluster): Promise<ErrorTrace> {
  const tracing = tracingOf(view);
  return (
    tracing.known(cluster) ??
    inTurn('diagnoses', async () => {
      await (tracing.started ? setImmediate() : setTimeout(HEAD_START_MS));
      return tracing.trace(cluster);
    })
  );
}

/** Kept per run's ability model, or per state of the data while no run has seen it. */
function tracingOf({ data, knownAt, findings: { result, outOfDate } }: CourseView): Tracing {
  const ability = outOfDate ? undefined : result?.ability;
  return tracingFor(ability ?? data, { ...data, time: knownAt }, ability);
}

const tracingFor = perProcess('tracings', () =>
  derived((_: object, data: Dataset, ability?: AbilityModel) => new Tracing(data, ability)),
);

const keyOf = derived((cluster: ShownCluster) => JSON.stringify(backing(cluster)));

class Tracing {
  private made?: Tracer;
  /** By number, so that a decision about one cluster leaves the others' diagnoses in place. */
  private readonly traces = new Map<number, { key: string; trace: ErrorTrace }>();

  constructor(
    private readonly data: Dataset,
    private readonly ability?: AbilityModel,
  ) {}

  get started(): boolean {
    return this.made !== undefined;
  }

  get tracer(): Tracer {
    return (this.made ??= createTracer(this.data, this.ability));
  }

  known(cluster: ShownCluster): ErrorTrace | undefined {
    const kept = this.traces.get(cluster.number);
    return kept?.key === keyOf(cluster) ? kept.trace : undefined;
  }

  trace(cluster: ShownCluster): ErrorTrace {
    const trace = this.known(cluster) ?? this.tracer.trace(backing(cluster));
    this.traces.set(cluster.number, { key: keyOf(cluster), trace });
    return trace;
  }
}
