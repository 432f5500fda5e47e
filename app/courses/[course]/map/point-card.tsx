import { useEffect, useState } from 'react';
import { ClusterLink } from '@/app/_ui/cluster-link';
import { colourOf } from '@/app/_ui/cluster-mark';
import { QuestionCard } from '@/app/_ui/question-card';
import { useBench } from '@/app/courses/[course]/_workbench/bench';
import type { Place } from '@/lib/store/course/bank';
import type { PointDetail } from './option/route';

/** Shows a point's question. The previous question stays until the new one has loaded. */
export function PointCard({ question, position }: Place) {
  const { courseId, seen } = useBench();
  const [detail, setDetail] = useState<PointDetail>();
  useEffect(() => {
    const superseded = new AbortController();
    fetch(`/courses/${courseId}/map/option?question=${question}&position=${position}`, {
      signal: superseded.signal,
    })
      .then((response) => response.json())
      .then(setDetail, () => undefined);
    return () => superseded.abort();
  }, [courseId, seen, question, position]);
  if (!detail) return null;

  const { shown, cluster } = detail;
  return (
    <QuestionCard {...shown} colour={cluster && colourOf(cluster.number)}>
      {cluster && (
        <p className="flex items-baseline gap-2 px-4 pb-3">
          <span className="shrink-0 text-xs text-soft">
            {cluster.labelled && cluster.name ? 'Labelled' : 'Proposed in'}
          </span>
          <ClusterLink courseId={courseId} cluster={cluster} />
        </p>
      )}
    </QuestionCard>
  );
}
