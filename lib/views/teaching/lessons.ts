import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import { reteachingEffect, type ReteachingEffect } from '@/lib/analysis/diagnosis/reteaching';
import type { Tracer } from '@/lib/analysis/diagnosis/tracer';
import { memoByIdentity } from '@/lib/runtime/memoize';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { CourseView } from '@/lib/views/course-view';
import { placesIn } from './group-diagnosis';
import type { GroupMember } from './groups';
import { optionsKey, tracerOf } from './tracing';

export interface GroupLesson {
  cluster: ShownCluster;
  time: number;
  members: GroupMember[];
}

/** The lessons that some of the members had, newest first. */
export function lessonsIn(
  { notes, findings, data, find }: CourseView,
  members: GroupMember[],
): GroupLesson[] {
  const placeOf = placesIn(members, data);
  return (notes?.lessons ?? []).toReversed().flatMap(({ number, time, studentIds }) => {
    const places = new Set(studentIds.map((id) => placeOf[find(id)]).filter((place) => place >= 0));
    const present = [...places].sort((a, b) => a - b).map((place) => members[place]);
    const cluster = places.size > 0 && findings.clusters.find((candidate) => candidate.number === number);
    return cluster ? { cluster, time, members: present } : [];
  });
}

const effectsOf = memoByIdentity<[Tracer], Map<string, ReteachingEffect>>(() => new Map());

export interface LessonEffect extends ReteachingEffect {
  /** Why before and after cannot be compared, if they cannot. */
  obstacle?: 'nothing after' | 'nothing before';
}

export async function effectOf(
  view: CourseView,
  { cluster, time, members }: GroupLesson,
): Promise<LessonEffect> {
  const tracer = await tracerOf(view);
  const students = members.map(({ student }) => student);
  const key = [optionsKey(cluster), time, ...students].join();
  const effect =
    effectsOf(tracer).get(key) ??
    reteachingEffect(tracer, diagnosticOptionsOf(cluster), students, time, view.knownAt);
  effectsOf(tracer).set(key, effect);

  const hindered = (obstacle: LessonEffect['obstacle']): LessonEffect => ({
    ...effect,
    obstacle,
    verdict: 'too little evidence',
  });
  if (effect.after.chances === 0) return hindered('nothing after');
  // A class that never had the error would seem cured of it.
  if (effect.before.chances === 0) return hindered('nothing before');
  return effect;
}
