// What pages derive from a whole course, worked out in the gaps between requests before anyone asks for it.
import { setTimeout } from 'node:timers/promises';
import { logFault } from '@/lib/db/log';
import { paced, pacer } from '@/lib/db/pace';
import { perProcess } from '@/lib/db/process-state';
import { backing } from '@/lib/inference/backing';
import { rankedClusters } from './clusters';
import { sharedDerived } from './derived';
import type { CourseView } from './load';
import { itemsOf } from './options';
import { censusOf, isFitted, tracerOf } from './tracing';

/** Long enough for the page that led here to be sent first. */
const HEAD_START_MS = 300;

interface Turn {
  begun: boolean;
}

const turnOf = sharedDerived<(object | undefined)[], Turn>('turns', () => ({ begun: false }));
/** By course. Work for any other turn stops. */
const latest = perProcess('latest turns', () => new Map<string, Turn>());

/** Begins once for each state of the data and its run. */
export function prepare(view: CourseView): void {
  const turn = turnOf(view.data, view.fit, view.findings.result);
  if (turn.begun) return;
  turn.begun = true;
  latest.set(view.course.id, turn);
  const isWanted = () => latest.get(view.course.id) === turn;
  work(view, isWanted).catch((error: unknown) => logFault('preparing a course failed', error));
}

async function work(view: CourseView, isWanted: () => boolean): Promise<void> {
  await setTimeout(HEAD_START_MS, undefined, { ref: false });
  if (!isWanted()) return;
  await itemsOf(view.data);
  if (!isWanted() || !isFitted(view)) return;
  const pause = pacer('spare');
  await paced((await tracerOf(view)).abilities.settleAll(), pause);
  const clusters = rankedClusters(view);
  for (const cluster of [false, true].flatMap((last) =>
    clusters.filter((each) => backing(each).tentative === last),
  )) {
    if (!isWanted()) return;
    await censusOf(view, cluster);
    await pause();
  }
}
