import { reteachingEffect, type ReteachingEffect } from '@/lib/inference/reteaching';
import type { Tracer } from '@/lib/inference/tracer';
import type { ShownCluster } from '@/lib/db/overlay';
import { derived } from './derived';
import { placesIn } from './group-errors';
import type { Member } from './groups';
import type { CourseView } from './load';
import { keyOf, traceOf } from './tracing';

export interface GroupLesson {
  cluster: ShownCluster;
  time: number;
  members: Member[];
}

/** The lessons that some of the members had, newest first. */
export function lessonsIn({ notes, findings, data, find }: CourseView, members: Member[]): GroupLesson[] {
  const placeOf = placesIn(members, data);
  return (notes?.lessons ?? []).toReversed().flatMap(({ number, time, studentIds }) => {
    const places = new Set(studentIds.map((id) => placeOf[find(id)]).filter((place) => place >= 0));
    const present = [...places].sort((a, b) => a - b).map((place) => members[place]);
    const cluster = places.size > 0 && findings.clusters.find((candidate) => candidate.number === number);
    return cluster ? { cluster, time, members: present } : [];
  });
}

const effectsOf = derived<[Tracer], Map<string, ReteachingEffect>>(() => new Map());

export interface LessonEffect extends ReteachingEffect {
  /** Why before and after cannot be compared, if they cannot. */
  obstacle?: 'nothing after' | 'nothing before';
}

export async function effectOf(
  view: CourseView,
  { cluster, time, members }: GroupLesson,
): Promise<LessonEffect> {
  const trace = await traceOf(view, cluster, members);
  const students = members.map(({ student }) => student);
  const key = [keyOf(cluster), time, ...students].join();
  const effect = effectsOf(trace.tracer).get(key) ?? reteachingEffect(trace, students, time, view.knownAt);
  effectsOf(trace.tracer).set(key, effect);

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
