import { read } from '@/lib/store/db/connection';
import type { Teaching } from '@/lib/store/teaching/teacher-access';
import { placeOfStudent } from './dataset';
import type { StudentRecord } from './histories';

export interface ShownStudent {
  /** Unlike their place in the Dataset, it never changes. */
  id: number;
  /** Their name for those who teach them, else their pseudonym. */
  label: string;
  classId?: number;
  className?: string;
  /** Whether the viewer teaches them. */
  taught: boolean;
}

/** The students as one user sees them. It is the same object until that changes. */
export interface Roster {
  /** The only way to tell who a student is. Undefined for one whom the actor may not see. */
  identify: (student: number) => ShownStudent | undefined;
  /** The place in the Dataset of the student who has an id, or NONE. */
  find: (id: number) => number;
  /** The classes that the viewer teaches. */
  classes: { id: number; name: string }[];
}

/** All that decides whom a user sees, and under which name. */
interface Viewer extends Teaching {
  /** Experts and researchers see the students whom they do not teach, under pseudonyms. */
  seesEveryone: boolean;
  hideNames: boolean;
}

/** Reads what classes and students are called. Gives a function from a viewer to their roster. */
export async function loadRosters(
  courseId: string,
  students: StudentRecord[],
): Promise<(viewer: Viewer) => Roster> {
  const classes = await read().class.findMany({ where: { courseId }, select: { id: true, name: true } });
  const renamed = await read().student.findMany({
    where: { courseId, shownName: { not: null } },
    select: { id: true, shownName: true },
  });
  const classById = new Map<number | null, (typeof classes)[number]>(classes.map((each) => [each.id, each]));
  const shownNames = new Map(renamed.map(({ id, shownName }) => [id, shownName]));
  const rosters = new Map<string, Roster>();

  return ({ everyone, classIds, seesEveryone, hideNames }) => {
    const key = JSON.stringify([hideNames, seesEveryone, everyone, [...classIds]]);
    const roster = rosters.get(key) ?? {
      classes: classes.filter(({ id }) => everyone || classIds.has(id)),
      find: (id) => placeOfStudent(students, id),
      identify(student) {
        const { id, name, pseudonym, classId } = students[student];
        const taught = everyone || classIds.has(classId);
        if (!taught && !seesEveryone) return undefined;
        const theirs = classById.get(classId);
        const label = taught && !hideNames ? (shownNames.get(id) ?? name) : pseudonym;
        return { id, label, classId: theirs?.id, className: theirs?.name, taught };
      },
    };
    rosters.set(key, roster);
    return roster;
  };
}
