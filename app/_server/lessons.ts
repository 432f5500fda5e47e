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

export async function effectOf(
  view: CourseView,
  { cluster, time, members }: GroupLesson,
): Promise<ReteachingEffect> {
  const trace = await traceOf(view, cluster);
  const students = members.map(({ student }) => student);
  const key = [time, ...students].join();
  const effect = effectsOf(trace).get(key) ?? reteachingEffect(trace, students, time);
  effectsOf(trace).set(key, effect);
  // With nothing from before, a class that never had the error would seem cured of it.
  return effect.before.chances > 0 ? effect : { ...effect, verdict: 'too little evidence' };
}
