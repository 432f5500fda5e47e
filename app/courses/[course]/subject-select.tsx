import type { ComponentProps } from 'react';

/** A form's `subject` field, which is empty for all of them. */
export function SubjectSelect({ subjects, ...select }: { subjects: string[] } & ComponentProps<'select'>) {
  return (
    <select name="subject" {...select}>
      <option value="">All subjects</option>
      {subjects.map((subject) => (
        <option key={subject} value={subject}>
          {subject}
        </option>
      ))}
    </select>
  );
}
