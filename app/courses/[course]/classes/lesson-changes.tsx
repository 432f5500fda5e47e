'use client';

import { createContext, use, useState, type ComponentProps, type ReactNode } from 'react';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { ActionForm } from '@/app/_ui/forms/action-form';
import type { Lesson } from '@/lib/store/teaching/teacher-notes';
import { addToReteaching, forgetReteaching } from './note-actions';

interface Removal {
  courseId: string;
  /** Its students are those who were removed from the lesson. */
  lesson: Lesson;
  /** Says what was done. */
  done: string;
}

const OnRemoval = createContext<(removal: Removal) => void>(() => undefined);

/** Offers to undo removals, newest first. It is above the lessons, since a removed lesson's card disappears. */
export function LessonUndo({ children }: { children: ReactNode }) {
  const [removals, setRemovals] = useState<Removal[]>([]);
  const last = removals.at(-1);
  async function undo(removal: Removal) {
    const outcome = await addToReteaching(removal.courseId, removal.lesson);
    if (!outcome.error) setRemovals((all) => all.filter((other) => other !== removal));
    return outcome;
  }
  return (
    <OnRemoval value={(removal) => setRemovals((all) => [...all, removal])}>
      {children}
      {last && (
        <div
          role="status"
          className="card fixed inset-x-4 bottom-4 z-10 mx-auto flex w-fit flex-wrap items-center gap-2 border-edge px-4 py-2 shadow-lg print:hidden"
        >
          <span className="mr-2">{last.done}</span>
          <ActionButton action={() => undo(last)}>Undo</ActionButton>
          <button type="button" className="button button-small" onClick={() => setRemovals([])}>
            Close
          </button>
        </div>
      )}
    </OnRemoval>
  );
}

export function RemoveButton({
  courseId,
  lesson,
  done,
  ...button
}: Removal & Omit<ComponentProps<typeof ActionButton>, 'action'>) {
  const onRemoval = use(OnRemoval);
  async function remove() {
    const outcome = await forgetReteaching(courseId, lesson);
    if (!outcome.error) onRemoval({ courseId, lesson, done });
    return outcome;
  }
  return <ActionButton action={remove} {...button} />;
}

/** Puts a student in a lesson, however long ago they were marked absent or left out. */
export function AddStudent({
  courseId,
  lesson,
  others,
}: Omit<Removal, 'done'> & { others: { id: number; label: string }[] }) {
  const add = (form: FormData) =>
    addToReteaching(courseId, { ...lesson, studentIds: [Number(form.get('student'))] });
  return (
    <ActionForm action={add} submit="Add" className="my-2 flex flex-wrap gap-2">
      <select
        name="student"
        required
        aria-label="A student who was there too"
        className="field min-w-0 flex-1"
      >
        <option value="">Was there too…</option>
        {others.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
    </ActionForm>
  );
}
