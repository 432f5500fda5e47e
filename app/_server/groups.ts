import { notFound } from 'next/navigation';
import { cache } from 'react';
import type { ShownStudent } from '@/lib/db/responses';
import { naturally } from '@/lib/formats/names';
import { loadView, type CourseView, type Params } from './load';

export interface Member extends ShownStudent {
  /** Their place in the Dataset. */
  student: number;
}

/** Students whom the user teaches: a class, those in no class, or all of them. */
export interface Group {
  /** Its part of the address. */
  key: string;
  name: string;
  classId?: number;
  members: Member[];
}

/** In the order of their labels, so that hidden names are not given away by the alphabet. */
export function taughtStudents({ data, identify }: CourseView): Member[] {
  return data.students
    .flatMap((_, student) => {
      const shown = identify(student);
      return shown?.taught ? { ...shown, student } : [];
    })
    .sort((a, b) => naturally(a.label, b.label));
}

/** Each class by name, then those in no class if there are any, and last everyone. */
export function groupsOf(view: CourseView): Group[] {
  const everyone = taughtStudents(view);
  const classes = view.classes
    .toSorted((a, b) => naturally(a.name, b.name))
    .map(({ id, name }): Group => ({ key: String(id), name, classId: id, members: [] }));
  const unplaced: Group = { key: 'none', name: 'In no class', members: [] };
  const byId = new Map(classes.map((group) => [group.classId, group]));
  for (const member of everyone) (byId.get(member.classId) ?? unplaced).members.push(member);
  return [
    ...classes,
    ...(classes.length > 0 && unplaced.members.length > 0 ? [unplaced] : []),
    { key: 'all', name: 'All students', members: everyone },
  ];
}

export const loadGroups = cache(async (courseId: string) => {
  const view = await loadView(courseId);
  if (!view.course.may.teach) notFound();
  return { view, groups: groupsOf(view) };
});

export async function loadGroup(params: Params<'class'>) {
  const { course, class: key } = await params;
  const { view, groups } = await loadGroups(course);
  const group = groups.find((candidate) => candidate.key === key) ?? notFound();
  return { view, group, groups, base: groupAddress(view, key) };
}

export async function loadStudent(params: Params<'student'>) {
  const { course, student } = await params;
  const { view, groups } = await loadGroups(course);
  const everyone = groups[groups.length - 1].members;
  const member = everyone.find(({ id }) => String(id) === student) ?? notFound();
  return { view, member, everyone, base: studentAddress(view, member) };
}

export function groupAddress({ course }: CourseView, key: string | number = 'all'): string {
  return `/courses/${course.id}/classes/${key}`;
}

export function studentAddress({ course }: CourseView, { id }: Pick<ShownStudent, 'id'>): string {
  return `/courses/${course.id}/students/${id}`;
}

/** By its place in the bank, counted from 1, since its name may be any text. */
export function questionAddress({ course }: CourseView, question: number): string {
  return `/courses/${course.id}/questions/${question + 1}`;
}
