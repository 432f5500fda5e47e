import type { ErrorTrace } from '@/lib/inference/error-trace';
import { reteachingEffect, type ReteachingEffect } from '@/lib/inference/reteaching';
import type { ShownCluster } from '@/lib/db/overlay';
import { derived } from './derived';
import type { Member } from './groups';
import type { CourseView } from './load';
import { traceOf } from './students';

export interface GroupLesson {
  cluster: ShownCluster;
  time: number;
  members: Member[];
}

/** The lessons that some of the members had, newest first. */
export function lessonsIn({ notes, findings }: CourseView, members: Member[]): GroupLesson[] {
  return (notes?.lessons ?? []).toReversed().flatMap(({ number, time, studentIds }) => {
    const ids = new Set(studentIds);
    const present = members.filter(({ id }) => ids.has(id));
    const cluster = findings.clusters.find((candidate) => candidate.number === number);
    return cluster && present.length > 0 ? { cluster, time, members: present } : [];
  });
}

const effectsOf = derived<ErrorTrace, [], Map<string, ReteachingEffect>>(() => new Map());

export interface LessonEffect extends ReteachingEffect {
  /** Why before and after cannot be compared, if they cannot. */
  obstacle?: 'nothing after' | 'nothing before';
}

export async function effectOf(
  view: CourseView,
  { cluster, time, members }: GroupLesson,
): Promise<LessonEffect> {
  const trace = await traceOf(view, cluster);
  const students = members.map(({ student }) => student);
  const key = [time, ...students].join();
  const effect = effectsOf(trace).get(key) ?? reteachingEffect(trace, students, time);
  effectsOf(trace).set(key, effect);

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
