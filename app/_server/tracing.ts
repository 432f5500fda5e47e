// Diagnoses on demand. A class is traced when it is asked for. What is traced through the whole course is kept.
import { setImmediate } from 'node:timers/promises';
import type { Dataset } from '@/lib/data/dataset';
import type { Fit } from '@/lib/data/fit';
import type { ShownCluster } from '@/lib/db/overlay';
import { paced } from '@/lib/db/pace';
import { inTurn } from '@/lib/db/process-state';
import { backing } from '@/lib/inference/backing';
import { bandOf, BANDS } from '@/lib/inference/bands';
import type { ErrorTrace } from '@/lib/inference/error-trace';
import { Inheritance } from '@/lib/inference/inheritance';
import { creatingTracer, type Tracer } from '@/lib/inference/tracer';
import { derived, sharedDerived } from './derived';
import type { CourseView } from './load';
import { byQuestion } from './options';

/** Whole traces are kept up to this many chances in all, which is about 60 MB. */
const MOST_CHANCES_KEPT = 2_000_000;
/** For a group with more responses, it is quicker to pick its students from what is kept of the course. */
const MOST_RESPONSES_APART = 40_000;

/** The little of a trace that it takes to count students. */
export interface Census {
  /** How many had a chance to choose the error. */
  met: number;
  /** Those who ever chose it, and the place of each one's band in BANDS. */
  students: Int32Array;
  bands: Uint8Array;
}

type Students = readonly { student: number }[];
type View = Pick<CourseView, 'data' | 'fit'>;

export function tracerOf({ data, fit }: View): Promise<Tracer> {
  return tracingOf(data, fit).tracer();
}

/** Whether a run's parameters still serve, so that no diagnosis has to wait for the course to be fitted. */
export function isFitted({ data, fit }: View): boolean {
  return tracingOf(data, fit).inheritance !== undefined;
}

/** It has at least the `members`, and without them everyone. */
export async function traceOf(view: View, cluster: ShownCluster, members?: Students): Promise<ErrorTrace> {
  const few = members && fewOf(members, view.data);
  if (few) return (await tracerOf(view)).trace(backing(cluster), few);
  return tracingOf(view.data, view.fit).whole(cluster);
}

/** It counts at least the `members`, and without them everyone. */
export async function censusOf(view: View, cluster: ShownCluster, members?: Students): Promise<Census> {
  if (members && fewOf(members, view.data)) return takeCensus(await traceOf(view, cluster, members));
  return tracingOf(view.data, view.fit).census(cluster);
}

/** Their places, where they are few enough to be traced apart. */
export const fewOf = derived((members: Students, { historyStart }: Dataset) => {
  const size = members.reduce(
    (sum, { student }) => sum + historyStart[student + 1] - historyStart[student],
    0,
  );
  return size <= MOST_RESPONSES_APART ? members.map(({ student }) => student) : undefined;
});

function takeCensus({ diagnoses }: ErrorTrace): Census {
  const choosers = diagnoses.filter(({ picked }) => picked > 0);
  const students = new Int32Array(choosers.map(({ student }) => student));
  return {
    met: diagnoses.length,
    students,
    bands: new Uint8Array(choosers.map((each) => BANDS.indexOf(bandOf(each)))),
  };
}

/** The same for as long as an error's options are. */
export const keyOf = derived((cluster: ShownCluster) => JSON.stringify(backing(cluster)));

const tracingOf = sharedDerived('tracings', (data: Dataset, fit?: Fit) => new Tracing(data, fit));

class Tracing {
  readonly inheritance?: Inheritance;
  readonly tracer = derived(() => paced(creatingTracer(byQuestion(this.data), this.inheritance)));
  /** Those used last come last. */
  private readonly traces = new Map<string, ErrorTrace>();
  private chancesKept = 0;
  /** By number, so that a decision about one cluster leaves the others' in place. */
  private readonly censuses = new Map<number, { key: string; census: Census }>();

  constructor(
    private readonly data: Dataset,
    fit?: Fit,
  ) {
    this.inheritance = Inheritance.of(byQuestion(data), fit);
  }

  async whole(cluster: ShownCluster): Promise<ErrorTrace> {
    const key = keyOf(cluster);
    const trace = this.traces.get(key) ?? (await this.trace(cluster));
    if (!this.traces.delete(key)) this.chancesKept += trace.chances.rows.length;
    for (const [oldest, { chances }] of this.traces) {
      if (this.chancesKept <= MOST_CHANCES_KEPT) break;
      this.chancesKept -= chances.rows.length;
      this.traces.delete(oldest);
    }
    this.traces.set(key, trace);
    return trace;
  }

  async census(cluster: ShownCluster): Promise<Census> {
    const [key, kept] = [keyOf(cluster), this.censuses.get(cluster.number)];
    if (kept?.key === key) return kept.census;
    const census = takeCensus(this.traces.get(key) ?? (await this.trace(cluster)));
    this.censuses.set(cluster.number, { key, census });
    return census;
  }

  /** Tracing blocks the thread, so errors take turns and other requests are answered in between. */
  private async trace(cluster: ShownCluster): Promise<ErrorTrace> {
    const tracer = await this.tracer();
    return inTurn('diagnoses', async () => {
      await setImmediate();
      return this.traces.get(keyOf(cluster)) ?? tracer.trace(backing(cluster));
    });
  }
}
