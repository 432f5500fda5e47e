import { notFound } from 'next/navigation';
import { cache } from 'react';
import { NONE, type Dataset } from '@/lib/data/dataset';
import { placeOfStudent } from '@/lib/db/dataset';
import type { Roster, ShownStudent } from '@/lib/db/responses';
import { naturally } from '@/lib/formats/names';
import { sharedDerived } from './derived';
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
  /** In the order of the Dataset. */
  unsorted: Member[];
  /** In the order of their labels, so that hidden names are not given away by the alphabet. */
  readonly members: Member[];
}

/** Each class by name, then those in no class if there are any, and last everyone. */
export function groupsOf({ data, identify, classes }: CourseView): Group[] {
  return groupsFor(identify, classes, data);
}

const groupsFor = sharedDerived(
  'groups',
  (identify: Roster['identify'], taught: Roster['classes'], data: Dataset) => {
    const classes = taught
      .toSorted((a, b) => naturally(a.name, b.name))
      .map(({ id, name }) => emptyGroup(String(id), name, id));
    const [unplaced, everyone] = [emptyGroup('none', 'In no class'), emptyGroup('all', 'All students')];
    const byId = new Map(classes.map((group) => [group.classId, group]));
    for (const student of data.students.keys()) {
      const shown = identify(student);
      if (!shown?.taught) continue;
      const member = Object.assign(shown, { student });
      (byId.get(member.classId) ?? unplaced).unsorted.push(member);
      everyone.unsorted.push(member);
    }
    return [...classes, ...(classes.length > 0 && unplaced.unsorted.length > 0 ? [unplaced] : []), everyone];
  },
);

function emptyGroup(key: string, name: string, classId?: number): Group {
  let sorted: Member[] | undefined;
  return {
    key,
    name,
    classId,
    unsorted: [],
    get members() {
      return (sorted ??= this.unsorted.toSorted((a, b) => naturally(a.label, b.label)));
    },
  };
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
  const everyone = groups[groups.length - 1].unsorted;
  const place = /^[1-9]\d*$/.test(student) ? placeOfStudent(everyone, Number(student)) : NONE;
  const member = place === NONE ? notFound() : everyone[place];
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
