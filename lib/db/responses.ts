import { NONE, type Dataset } from '@/lib/data/dataset';
import { authorize, type Actor } from './access';
import { read } from './connection';
import { loadDataset } from './dataset';
import { cached } from './process-state';

export interface ShownStudent {
  /** Their name for those who teach them, else their pseudonym. */
  label: string;
  className?: string;
}

export interface Responses {
  /** The whole course, since models are fitted to all of it, but with every student's name left blank. */
  data: Dataset;
  /** The only way to tell who a student is. Undefined for one whom the actor may not see. */
  identify: (student: number) => ShownStudent | undefined;
}

export async function readResponses(actor: Actor, courseId: string): Promise<Responses> {
  const { course, roles } = await authorize(actor, courseId, 'read');
  const { data, pseudonyms } = await loadDataset(course);
  const taught = roles.includes('teacher')
    ? await read().class.findMany({ where: { courseId, teachers: { some: { userId: actor.id } } } })
    : [];
  const ownClasses = new Set<string | undefined>(taught.map(({ name }) => name));
  const seesEveryone = roles.some((role) => role !== 'teacher');

  return {
    data: await cached('nameless', courseId, course.dataVersion, () =>
      Promise.resolve({ ...data, students: data.students.map(() => '') }),
    ),
    identify(student) {
      const className = data.classOf[student] === NONE ? undefined : data.classes[data.classOf[student]];
      if (actor.administrator || ownClasses.has(className))
        return { label: data.students[student], className };
      return seesEveryone ? { label: pseudonyms[student], className } : undefined;
    },
  };
}
