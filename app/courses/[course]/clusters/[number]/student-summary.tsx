import { Suspense } from 'react';
import { Link } from '@/app/_ui/link';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { CourseView } from '@/lib/views/course-view';
import { whole } from '@/lib/views/format';
import { countShowing } from '@/lib/views/teaching/students';

interface Props {
  view: CourseView;
  cluster: ShownCluster;
  address: string;
}

export function StudentSummary(props: Props) {
  if (props.view.course.responses === 0 || diagnosticOptionsOf(props.cluster).tentative) return null;
  return (
    <section aria-label="Students who show it" className="card p-4">
      <h2>Students who show it</h2>
      <div className="mt-2 flex h-8 items-center gap-8 text-soft">
        <Suspense fallback="Counting…">
          <Counts {...props} />
        </Suspense>
      </div>
    </section>
  );
}

async function Counts({ view, cluster, address }: Props) {
  const counts = await countShowing(view, cluster);
  return (['likely', 'possible'] as const).map((band) => (
    <Link key={band} href={`${address}?show=${band}`} className="group">
      <span className="text-2xl font-semibold text-ink tabular-nums group-hover:text-accent">
        {whole(counts[band])}
      </span>{' '}
      {band}
    </Link>
  ));
}
