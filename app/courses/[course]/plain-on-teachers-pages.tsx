'use client';

import { useSelectedLayoutSegment } from 'next/navigation';
import type { ReactNode } from 'react';
import { Notice } from '@/app/_ui/notice';

const TEACHERS_PAGES = ['classes', 'students', 'questions'];

interface Props {
  running: boolean;
  failed: boolean;
  children: ReactNode;
}

/** Hides the run's banner on teachers' pages. It stays mounted, to redraw the page when the run ends. */
export function PlainOnTeachersPages({ running, failed, children }: Props) {
  const plain = TEACHERS_PAGES.includes(useSelectedLayoutSegment() ?? '');
  return (
    <>
      <div className={plain ? 'hidden' : 'contents'}>{children}</div>
      {plain && running && (
        <p role="status" className="text-xs text-soft print:hidden">
          These pages include the latest answers. Misstep is still searching them for errors not seen before.
        </p>
      )}
      {plain && failed && (
        <div className="print:hidden">
          <Notice tone="warn">
            <p>
              <strong>Misstep could not finish searching the latest answers for new errors.</strong> These
              pages include every answer, but show only the errors that were already known. Tell whoever looks
              after this course.
            </p>
          </Notice>
        </div>
      )}
    </>
  );
}
