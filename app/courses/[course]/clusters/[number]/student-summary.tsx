import { Suspense } from 'react';
import type { CourseView } from '@/app/_server/load';
import { countShowing } from '@/app/_server/students';
import { whole } from '@/app/_ui/format';
import { Link } from '@/app/_ui/link';
import type { ShownCluster } from '@/lib/db/overlay';
import { backing } from '@/lib/inference/backing';

interface Props {
  view: CourseView;
  cluster: ShownCluster;
  address: string;
}

export function StudentSummary(props: Props) {
  if (props.view.course.responses === 0 || backing(props.cluster).tentative) return null;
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
