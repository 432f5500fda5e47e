import { isTentative } from '@/app/_server/clusters';
import type { CourseView } from '@/app/_server/load';
import { countIn, studentsShowing } from '@/app/_server/students';
import { whole } from '@/app/_ui/format';
import { Link } from '@/app/_ui/link';
import type { ShownCluster } from '@/lib/db/overlay';

export function StudentSummary({
  view,
  cluster,
  address,
}: {
  view: CourseView;
  cluster: ShownCluster;
  address: string;
}) {
  if (view.course.responses === 0 || isTentative(cluster)) return null;
  const students = studentsShowing(view, cluster);
  return (
    <section className="card p-4">
      <h2>Students who show it</h2>
      <div className="mt-2 flex gap-8">
        {(['likely', 'possible'] as const).map((band) => (
          <Link key={band} href={`${address}?show=${band}`} className="group text-soft">
            <span className="text-2xl font-semibold text-ink tabular-nums group-hover:text-accent">
              {whole(countIn(students, band))}
            </span>{' '}
            {band}
          </Link>
        ))}
      </div>
    </section>
  );
}
