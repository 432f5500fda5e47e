import type { Dataset } from '@/lib/data/dataset';
import type { Fit } from '@/lib/data/fit';
import { cached } from '@/lib/runtime/process-state';
import { authorize, type Actor, type Course } from '@/lib/store/accounts/access';
import { read } from '@/lib/store/db/connection';
import { teachingOf } from '@/lib/store/teaching/teacher-access';
import { loadDataset, placeOfStudent, type StoredDataset } from './dataset';
import { loadFit } from './fits';

export interface ShownStudent {
  /** Unlike their place in the Dataset, it never changes. */
  id: number;
  /** Their name for those who teach them, else their pseudonym. */
  label: string;
  classId?: number;
  className?: string;
  /** By the actor. */
  taught: boolean;
}

/** The students as one user sees them. It is the same object until that changes. */
export interface Roster {
  /** The only way to tell who a student is. Undefined for one whom the actor may not see. */
  identify: (student: number) => ShownStudent | undefined;
  /** The place in the Dataset of the student who has an id, or NONE. */
  find: (id: number) => number;
  /** Those that the actor teaches. */
  classes: { id: number; name: string }[];
}

export interface Responses extends Roster {
  /** The whole course, since models are fitted to all of it, but with every student's name left blank. */
  data: Dataset;
  knownAt: StoredDataset['knownAt'];
  /** The last that a run stored, which may be of other data. */
  fit?: Fit;
}

export async function readResponses(
  actor: Actor,
  courseId: string,
  { hideNames = false } = {},
): Promise<Responses> {
  const access = await authorize(actor, courseId, 'read');
  const { course, roles } = access;
  const { data, students, knownAt } = await loadDataset(course);
  const { everyone, classIds } = await teachingOf(actor, access);
  const { classes, shownNames, rosters } = await loadNames(course, data);
  const seesEveryone = roles.some((role) => role !== 'teacher');

  const outlook = JSON.stringify([hideNames, seesEveryone, everyone, [...classIds]]);
  const roster = rosters.get(outlook) ?? {
    classes: [...classes.values()].filter(({ id }) => everyone || classIds.has(id)),
    find: (id) => placeOfStudent(students, id),
    identify(student) {
      const { id, name, pseudonym, classId } = students[student];
      const taught = everyone || classIds.has(classId);
      if (!taught && !seesEveryone) return undefined;
      const theirs = classes.get(classId);
      const label = taught && !hideNames ? (shownNames.get(id) ?? name) : pseudonym;
      return { id, label, classId: theirs?.id, className: theirs?.name, taught };
    },
  };
  rosters.set(outlook, roster);
  return {
    ...roster,
    data: await cached('nameless', courseId, data, () =>
      Promise.resolve({ ...data, students: data.students.map(() => '') }),
    ),
    knownAt,
    fit: await loadFit(course),
  };
}

function loadNames({ id: courseId, rosterVersion }: Course, data: Dataset) {
  return cached('names', courseId, [data, rosterVersion], async () => {
    const classes = await read().class.findMany({ where: { courseId }, select: { id: true, name: true } });
    const renamed = await read().student.findMany({
      where: { courseId, shownName: { not: null } },
      select: { id: true, shownName: true },
    });
    return {
      classes: new Map<number | null, (typeof classes)[number]>(classes.map((each) => [each.id, each])),
      shownNames: new Map(renamed.map(({ id, shownName }) => [id, shownName])),
      rosters: new Map<string, Roster>(),
    };
  });
}
