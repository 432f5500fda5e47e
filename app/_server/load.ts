import { notFound } from 'next/navigation';
import { cache } from 'react';
import { AccessError, type Actor } from '@/lib/store/accounts/access';
import { readCourseState } from '@/lib/store/course/course-state';
import { readCourseSummary } from '@/lib/store/course/courses';
import { readKeyDoubts } from '@/lib/store/course/keys';
import { listRuns, readRun } from '@/lib/store/runs/runs';
import type { CourseView } from '@/lib/views/course-view';
import { questionReports } from '@/lib/views/question-reports';
import { warmUp } from '@/lib/views/warm-up';
import { currentActor } from './actor';
import { namesHidden } from './hidden-names';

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

export const loadAllRuns = cache((courseId: string) => load(listRuns, courseId));

/** The runs whose clusters the course shows, or is to show. */
export async function loadRuns(courseId: string) {
  return (await loadAllRuns(courseId)).filter(({ experimental }) => !experimental);
}

export async function loadRun(params: Params<'number'>) {
  const { course, number } = await params;
  return load(readRun, course, runNumber(number));
}

export function runNumber(text: string): number {
  return /^\d{1,9}$/.test(text) ? Number(text) : notFound();
}

export const loadView = cache(async (courseId: string): Promise<CourseView> => {
  const state = await load(readCourseState, courseId, { hideNames: await namesHidden() });
  const view = { course: await loadCourse(courseId), ...state };
  warmUp(view);
  return view;
});

export async function loadCluster(params: Params<'number'>) {
  const { course, number } = await params;
  const view = await loadView(course);
  const cluster = view.findings.clusters.find((candidate) => String(candidate.number) === number);
  return { view, cluster: cluster ?? notFound() };
}

export async function loadQuestionReports({ course, data }: CourseView) {
  return questionReports(data, await load(readKeyDoubts, course.id));
}
