// What pages derive from a whole course, worked out in the gaps between requests before anyone asks for it.
import { setTimeout } from 'node:timers/promises';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import { logFault } from '@/lib/runtime/log';
import { sharedMemo } from '@/lib/runtime/memoize';
import { outsideRequests, perProcess } from '@/lib/runtime/process-state';
import { timeSlicer } from '@/lib/runtime/time-slicing';
import type { CourseView } from './course-view';
import { rankedClusters } from './labelling/clusters';
import { similarityOf, suggesting } from './labelling/suggestions';
import { itemsOf } from './options';
import { bandsByStudent, isFitted, tracerOf } from './teaching/tracing';

/** Long enough for the page that led here to be sent first. */
const HEAD_START_MS = 300;

interface WarmUp {
  begun: boolean;
}

const warmUpOf = sharedMemo<(object | undefined)[], WarmUp>('warm-ups', () => ({ begun: false }));
/** By course. An earlier one stops once it is replaced here. */
const latest = perProcess('latest warm-ups', () => new Map<string, WarmUp>());

/** Begins once for each state of the data and its run, and does the same whoever asked for the page. */
export function warmUp(view: CourseView): void {
  const own = warmUpOf(view.data, view.fit, view.findings.result);
  if (own.begun) return;
  own.begun = true;
  latest.set(view.course.id, own);
  const isWanted = () => latest.get(view.course.id) === own;
  outsideRequests(() => work(view, isWanted)).catch((error: unknown) =>
    logFault('warming up a course failed', error),
  );
}

async function work(view: CourseView, isWanted: () => boolean): Promise<void> {
  await setTimeout(HEAD_START_MS, undefined, { ref: false });
  const [steps, pause] = [stepsOf(view), timeSlicer('spare')];
  while (isWanted() && !(await steps.next()).done) await pause();
}

async function* stepsOf(view: CourseView) {
  const { data, findings } = view;
  yield await itemsOf(data);
  yield await similarityOf(findings.bank);
  if (findings.decisions.labels.length > 0) yield await suggesting(findings);
  if (!isFitted(view)) return;
  yield* (await tracerOf(view)).abilities.settleAll();
  for (const last of [false, true]) {
    for (const cluster of rankedClusters(view))
      if (diagnosticOptionsOf(cluster).tentative === last) yield await bandsByStudent(view, cluster);
  }
}
