import { setTimeout } from 'node:timers/promises';
import type { AbilityModel, Diagnosis } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import { isLabelled, type ShownCluster, type ShownMember } from '@/lib/db/overlay';
import { inTurn } from '@/lib/db/process-state';
import type { ShownStudent } from '@/lib/db/responses';
import { backingOf, type Backing } from '@/lib/inference/backing';
import { bandOf, shows } from '@/lib/inference/bands';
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
  const optionsOf = (some: ShownMember[]) => some.map(({ option }) => option);
  const labelled = name === null ? [] : members.filter(isLabelled);
  return backingOf(optionsOf(labelled), optionsOf(members), status === 'supported');
}

/** Those whom the user may see, firmest evidence first. */
export async function studentsShowing(view: CourseView, cluster: ShownCluster): Promise<ListedStudent[]> {
  const diagnoses = await tracingOf(view).listed(backing(cluster));
  return diagnoses.flatMap((diagnosis) => {
    const shown = view.identify(diagnosis.student);
    return shown ? { ...diagnosis, ...shown, band: bandOf(diagnosis) as ListedStudent['band'] } : [];
  });
}

/** The rows of the Dataset behind a student's diagnosis, oldest first. */
export function chancesOf(view: CourseView, cluster: ShownCluster, student: number): number[] {
  return tracingOf(view)
    .tracer.trace(backing(cluster))
    .timeline(student)
    .map(({ row }) => row);
}

export function countIn(students: ListedStudent[], band: ListedStudent['band']): number {
  return students.filter((student) => student.band === band).length;
}

/** Kept per run's ability model, or per state of the data while no run has seen it. */
function tracingOf({ data, findings: { result, outOfDate } }: CourseView): Tracing {
  const ability = outOfDate ? undefined : result?.ability;
  return tracingFor(ability ?? data, data, ability);
}

const tracingFor = derived((_: object, data: Dataset, ability?: AbilityModel) => new Tracing(data, ability));

class Tracing {
  private made?: Tracer;
  /** By backing, so that a decision about one cluster leaves the others' diagnoses in place. */
  private readonly known = new Map<string, Promise<Diagnosis[]>>();

  constructor(
    private readonly data: Dataset,
    private readonly ability?: AbilityModel,
  ) {}

  get tracer(): Tracer {
    return (this.made ??= createTracer(this.data, this.ability));
  }

  listed(backed: Backing): Promise<Diagnosis[]> {
    if (backed.options.length === 0 || this.data.answer.length === 0) return Promise.resolve([]);
    const key = JSON.stringify(backed);
    // Diagnosing blocks the thread, so errors take turns and other requests are answered in between.
    const listed = this.known.get(key) ?? inTurn('diagnoses', () => this.diagnose(backed));
    this.known.set(key, listed);
    return listed;
  }

  private async diagnose(backed: Backing): Promise<Diagnosis[]> {
    await setTimeout(this.made ? 0 : HEAD_START_MS);
    return this.tracer
      .trace(backed)
      .diagnoses.filter((diagnosis) => shows(bandOf(diagnosis)))
      .sort((a, b) => b.probability - a.probability);
  }
}
