import { notFound } from 'next/navigation';
import { cache } from 'react';
import { NONE } from '@/lib/data/dataset';
import { placeOfStudent } from '@/lib/store/course/dataset';
import { groupAddress, studentAddress } from '@/lib/views/addresses';
import { groupsOf } from '@/lib/views/teaching/groups';
import { loadView, type Params } from './load';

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
  const everyone = groups[groups.length - 1].unsorted;
  const place = /^[1-9]\d*$/.test(student) ? placeOfStudent(everyone, Number(student)) : NONE;
  const member = place === NONE ? notFound() : everyone[place];
  return { view, member, everyone, base: studentAddress(view, member) };
}
