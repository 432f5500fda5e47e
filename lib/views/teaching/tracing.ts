// Diagnoses on demand. A class is traced when it is asked for. What is traced through the whole course is kept.
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { bandOf, BANDS } from '@/lib/analysis/diagnosis/bands';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import type { MisconceptionTrace } from '@/lib/analysis/diagnosis/misconception-trace';
import { creatingTracer, type Tracer } from '@/lib/analysis/diagnosis/tracer';
import { WarmStart } from '@/lib/analysis/diagnosis/warm-start';
import type { Dataset } from '@/lib/data/dataset';
import type { Fit } from '@/lib/data/fit';
import { memoByIdentity, sharedMemo } from '@/lib/runtime/memoize';
import { withMutex } from '@/lib/runtime/process-state';
import { runInSlices } from '@/lib/runtime/time-slicing';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { CourseView } from '@/lib/views/course-view';
import { byQuestion } from '@/lib/views/options';

/** Whole traces are kept up to this many chances in all, which is about 60 MB. */
const MOST_CHANCES_KEPT = 2_000_000;
/** For a group with more responses, it is quicker to pick its students from what is kept of the course. */
const MOST_RESPONSES_APART = 40_000;

/** Each student's band on one error: all that counting them needs, and much smaller than a trace. */
export interface BandsByStudent {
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

/** Whether the last run's parameters fit the present data, so that no diagnosis has to wait for a new fit. */
export function isFitted({ data, fit }: View): boolean {
  return tracingOf(data, fit).warmStart !== undefined;
}

/** A trace that covers at least the `members`, or everyone if none are given. */
export async function traceOf(
  view: View,
  cluster: ShownCluster,
  members?: Students,
): Promise<MisconceptionTrace> {
  const few = members && fewOf(members, view.data);
  if (few) return (await tracerOf(view)).trace(diagnosticOptionsOf(cluster), few);
  return tracingOf(view.data, view.fit).whole(cluster);
}

/** Bands that cover at least the `members`, or everyone if none are given. */
export async function bandsByStudent(
  view: View,
  cluster: ShownCluster,
  members?: Students,
): Promise<BandsByStudent> {
  if (members && fewOf(members, view.data)) return bandsIn(await traceOf(view, cluster, members));
  return tracingOf(view.data, view.fit).counted(cluster);
}

/** The members' places in the Dataset, if they have few enough responses to be traced on their own. */
export const fewOf = memoByIdentity((members: Students, { historyStart }: Dataset) => {
  const size = members.reduce(
    (sum, { student }) => sum + historyStart[student + 1] - historyStart[student],
    0,
  );
  return size <= MOST_RESPONSES_APART ? members.map(({ student }) => student) : undefined;
});

function bandsIn({ diagnoses }: MisconceptionTrace): BandsByStudent {
  const choosers = diagnoses.filter(({ picked }) => picked > 0);
  const students = new Int32Array(choosers.map(({ student }) => student));
  return {
    met: diagnoses.length,
    students,
    bands: new Uint8Array(choosers.map((each) => BANDS.indexOf(bandOf(each)))),
  };
}

/** A cache key that stays the same for as long as an error's diagnostic options do. */
export const optionsKey = memoByIdentity((cluster: ShownCluster) =>
  JSON.stringify(diagnosticOptionsOf(cluster)),
);

const tracingOf = sharedMemo('tracings', (data: Dataset, fit?: Fit) => new Tracing(data, fit));

class Tracing {
  readonly warmStart?: WarmStart;
  readonly tracer = memoByIdentity(() => runInSlices(creatingTracer(byQuestion(this.data), this.warmStart)));
  private readonly traces = new LRUCache<string, MisconceptionTrace>({
    maxSize: MOST_CHANCES_KEPT,
    // Even the largest is kept, alone, since a page asks for it more than once.
    sizeCalculation: ({ chances }) => Math.min(chances.rows.length + 1, MOST_CHANCES_KEPT),
  });
  /** By number, so that a decision about one cluster leaves the others' in place. */
  private readonly bandsByCluster = new Map<number, { key: string; counted: BandsByStudent }>();

  constructor(
    private readonly data: Dataset,
    fit?: Fit,
  ) {
    this.warmStart = WarmStart.of(byQuestion(data), fit);
  }

  async whole(cluster: ShownCluster): Promise<MisconceptionTrace> {
    const key = optionsKey(cluster);
    const trace = this.traces.get(key) ?? (await this.trace(cluster));
    this.traces.set(key, trace);
    return trace;
  }

  async counted(cluster: ShownCluster): Promise<BandsByStudent> {
    const [key, kept] = [optionsKey(cluster), this.bandsByCluster.get(cluster.number)];
    if (kept?.key === key) return kept.counted;
    const counted = bandsIn(this.traces.get(key) ?? (await this.trace(cluster)));
    this.bandsByCluster.set(cluster.number, { key, counted });
    return counted;
  }

  /** Tracing blocks the thread, so errors take turns and other requests are answered in between. */
  private async trace(cluster: ShownCluster): Promise<MisconceptionTrace> {
    const tracer = await this.tracer();
    return withMutex('diagnoses', async () => {
      await setImmediate();
      return this.traces.get(optionsKey(cluster)) ?? tracer.trace(diagnosticOptionsOf(cluster));
    });
  }
}
