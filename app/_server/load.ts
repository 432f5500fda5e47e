import { notFound } from 'next/navigation';
import { cache } from 'react';
import { AccessError, type Actor } from '@/lib/db/access';
import { readCourseSummary } from '@/lib/db/courses';
import { readFindings, type Findings } from '@/lib/db/findings';
import { readResponses, type Responses } from '@/lib/db/responses';
import { listRuns, readRun } from '@/lib/db/runs';
import { readTeacherNotes } from '@/lib/db/teacher-notes';
import { currentActor } from './actor';
import { namesHidden } from './hidden-names';
import { prepare } from './prepare';

export type Params<Name extends string = never> = Promise<Record<'course' | Name, string>>;

/** Calls a data function as the present user. What they may not see is not found. */
export async function load<Args extends unknown[], Result>(
  query: (actor: Actor, ...args: Args) => Promise<Result>,
  ...args: Args
): Promise<Result> {
  try {
    return await query(await currentActor(), ...args);
  } catch (error) {
    if (error instanceof AccessError) notFound();
    throw error;
  }
}

export const loadCourse = cache((courseId: string) => load(readCourseSummary, courseId));

export const loadRuns = cache((courseId: string) => load(listRuns, courseId));

export async function loadRun(params: Params<'number'>) {
  const { course, number } = await params;
  return load(readRun, course, runNumber(number));
}

export function runNumber(text: string): number {
  return /^\d{1,9}$/.test(text) ? Number(text) : notFound();
}

/** All that the pages about clusters and options draw on. */
export interface CourseView extends Responses {
  course: Awaited<ReturnType<typeof loadCourse>>;
  findings: Findings;
  /** Absent for those who are not teachers. */
  notes?: Awaited<ReturnType<typeof readTeacherNotes>>;
}

export const loadView = cache(async (courseId: string): Promise<CourseView> => {
  for (;;) {
    const findings = await load(readFindings, courseId);
    const responses = await load(readResponses, courseId, { hideNames: await namesHidden() });
    // An import that ended between the two may have renumbered the options.
    if (responses.data.questionOf.length === findings.bank.questionOf.length) {
      const course = await loadCourse(courseId);
      const notes = course.may.teach ? await load(readTeacherNotes, courseId) : undefined;
      const view = { course, findings, notes, ...responses };
      prepare(view);
      return view;
    }
  }
});

export async function loadCluster(params: Params<'number'>) {
  const { course, number } = await params;
  const view = await loadView(course);
  const cluster = view.findings.clusters.find((candidate) => String(candidate.number) === number);
  return { view, cluster: cluster ?? notFound() };
}
