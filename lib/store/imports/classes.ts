import { group } from 'd3-array';
import { NONE, type Dataset } from '@/lib/data/dataset';
import { inBatches } from '@/lib/data/groups';
import type { Transaction } from '@/lib/store/db/connection';
import type { Student } from '@/lib/store/db/generated/client';
import { lendClass } from '@/lib/store/teaching/merges';
import { addClassTo } from '@/lib/store/teaching/rosters';
import { STUDENTS_PER_QUERY, type Scope } from './scope';
import type { ClassUndo } from './undo-record';

/** By class, the students for whom the upload gives another class than the files did before. */
export type ClassMoves = Map<string, number[]>;

export function classMoves(scope: Scope, data: Dataset, people: { record?: number }[]) {
  const { actor, may, records } = scope;
  const classes = data.classes.map((name) => scope.classes.find((each) => each.name === name));
  const moving = [...data.students.keys()].filter((s) => {
    if (data.classOf[s] === NONE) return false;
    const filed = records.get(people[s].record ?? NONE)?.filedClass;
    return !filed || (filed !== data.classes[data.classOf[s]] && filed !== classes[data.classOf[s]]?.filedAs);
  });
  // An expert who also teaches would otherwise get to see any student, by filing them under their own class.
  const allowed = moving.filter((s) => {
    const becomesOwn = may.teach && !actor.administrator && classes[data.classOf[s]]?.taught !== false;
    return !becomesOwn || records.get(people[s].record ?? NONE)?.taught !== false;
  });
  const moves: ClassMoves = group(allowed, (s) => data.classes[data.classOf[s]]);
  return { moves, refused: moving.length - allowed.length };
}

/** `ids` has each student's record. A teacher teaches the classes that their import creates. */
export async function saveClasses(
  tx: Transaction,
  scope: Scope,
  moves: ClassMoves,
  ids: (number | undefined)[],
) {
  const { actor, may, course } = scope;
  const undo: ClassUndo = { created: [], moved: [] };
  for (const [name, students] of moves) {
    const known = await tx.class.findFirst({ where: { courseId: course.id, name } });
    const teachers = may.teach && !actor.administrator ? { create: { userId: actor.id } } : undefined;
    const { id: to, filedAs } =
      known ?? (await addClassTo(tx, { courseId: course.id, name, filedAs: name, teachers }));
    if (!known) undo.created.push(to);
    if (!filedAs) await tx.class.update({ where: { id: to }, data: { filedAs: name } });

    const moved = students.flatMap((s) => ids[s] ?? []);
    const before: Student[] = [];
    for (const some of inBatches(moved, STUDENTS_PER_QUERY)) {
      const held = await tx.student.findMany({
        where: { id: { in: some.filter((id) => scope.records.has(id)) } },
        include: { kept: true },
      });
      for (const { kept, ...record } of held) {
        before.push(record, ...(kept ? [kept] : []));
        if (kept && !moved.includes(kept.id)) await lendClass(tx, kept, to);
      }
      await tx.student.updateMany({
        where: { id: { in: some } },
        data: { classId: to, filedClass: filedAs ?? name, borrowsClass: false },
      });
    }
    for (const alike of group(before, (each) => JSON.stringify([each.classId, each.filedClass])).values()) {
      const [{ classId, filedClass }] = alike;
      undo.moved.push({ ids: alike.map(({ id }) => id), to, classId, filedClass });
    }
  }
  return undo;
}

/** Those whom someone has moved since stay where they are. */
export async function undoMoves(tx: Transaction, { moved }: ClassUndo) {
  for (const { ids, to, classId, filedClass } of moved) {
    if (classId !== null && (await tx.class.count({ where: { id: classId } })) === 0) continue;
    for (const some of inBatches(ids, STUDENTS_PER_QUERY))
      await tx.student.updateMany({
        where: { id: { in: some }, classId: to },
        data: { classId, filedClass },
      });
  }
}

/** A class stays if it still has students, or has been given to another teacher. */
export async function removeNewClasses(tx: Transaction, { created }: ClassUndo, importerId: string) {
  for (const some of inBatches(created, STUDENTS_PER_QUERY))
    await tx.class.deleteMany({
      where: { id: { in: some }, students: { none: {} }, teachers: { every: { userId: importerId } } },
    });
}
