import type { ShownCluster } from '@/lib/store/labelling/overlay';
import { titleOf } from '@/lib/views/format';
import { ClusterMark } from './cluster-mark';
import { Link } from './link';
import { RichText } from './rich-text/rich-text';

export function ClusterLink({
  courseId,
  cluster,
}: {
  courseId: string;
  cluster: Pick<ShownCluster, 'number' | 'name'>;
}) {
  return (
    <Link
      href={`/courses/${courseId}/clusters/${cluster.number}`}
      className="inline-flex min-w-0 items-baseline gap-2 text-ink hover:text-accent"
    >
      <ClusterMark number={cluster.number} />
      <RichText text={titleOf(cluster)} />
    </Link>
  );
}
