import type { Dataset } from '@/lib/data/dataset';
import { authorize, type Actor } from './access';
import { read } from './connection';
import { loadDataset, type StoredDataset } from './dataset';
import { cached } from './process-state';
import { teachingOf } from './teaching';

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

export interface Responses {
  /** The whole course, since models are fitted to all of it, but with every student's name left blank. */
  data: Dataset;
  /** The only way to tell who a student is. Undefined for one whom the actor may not see. */
  identify: (student: number) => ShownStudent | undefined;
  knownAt: StoredDataset['knownAt'];
  /** Those that the actor teaches. */
  classes: { id: number; name: string }[];
}

export async function readResponses(
  actor: Actor,
  courseId: string,
  { hideNames = false } = {},
): Promise<Responses> {
  const access = await authorize(actor, courseId, 'read');
  const { data, students, knownAt } = await loadDataset(access.course);
  const { classes, everyone } = await teachingOf(actor, access);
  const classOf = new Map<number | null, (typeof classes)[number]>(classes.map((each) => [each.id, each]));
  const renamed = await read().student.findMany({
    where: { courseId, shownName: { not: null } },
    select: { id: true, shownName: true },
  });
  const shownNames = new Map(renamed.map(({ id, shownName }) => [id, shownName]));
  const seesEveryone = access.roles.some((role) => role !== 'teacher');

  return {
    data: await cached('nameless', courseId, access.course.dataVersion, () =>
      Promise.resolve({ ...data, students: data.students.map(() => '') }),
    ),
    knownAt,
    classes: classes.filter(({ taught }) => taught),
    identify(student) {
      const { id, pseudonym, classId } = students[student];
      const theirs = classOf.get(classId);
      const taught = everyone || Boolean(theirs?.taught);
      if (!taught && !seesEveryone) return undefined;
      const label = taught && !hideNames ? (shownNames.get(id) ?? data.students[student]) : pseudonym;
      return { id, label, classId: theirs?.id, className: theirs?.name, taught };
    },
  };
}
