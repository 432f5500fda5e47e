'use client';

import { useSelectedLayoutSegment } from 'next/navigation';
import type { ReactNode } from 'react';

const TEACHERS_PAGES = ['classes', 'students', 'questions'];

/** Teachers' pages do not wait for a run. Its banner stays there unseen, to redraw the page when the run ends. */
export function PlainOnTeachersPages({ running, children }: { running: boolean; children: ReactNode }) {
  const plain = TEACHERS_PAGES.includes(useSelectedLayoutSegment() ?? '');
  return (
    <>
      <div className={plain ? 'hidden' : 'contents'}>{children}</div>
      {plain && running && (
        <p role="status" className="text-xs text-soft print:hidden">
          These pages include the latest answers. Misstep is still searching them for errors not seen before.
        </p>
      )}
    </>
  );
}
