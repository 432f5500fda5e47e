import type { ReactNode } from 'react';
import { load } from '@/app/_server/load';
import { lastOwnEdit } from '@/lib/store/labelling/changes/history';
import type { CourseView } from '@/lib/views/course-view';
import { BenchProvider } from './bench-provider';

/** Wraps an expert's controls. It gives them the decision version that the page shows, and offers undo. */
export async function Workbench({
  view: { course, findings },
  children,
}: {
  view: CourseView;
  children: ReactNode;
}) {
  const last = course.may.label ? await load(lastOwnEdit, course.id) : null;
  return (
    <BenchProvider courseId={course.id} seen={findings.version} last={last}>
      {children}
    </BenchProvider>
  );
}
