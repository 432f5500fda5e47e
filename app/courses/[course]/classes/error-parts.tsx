import { questionAddress } from '@/app/_server/groups';
import type { CourseView } from '@/app/_server/load';
import type { examplesOf } from '@/app/_server/group-errors';
import { countOf, type Standing, type State } from '@/app/_server/standings';
import { backing } from '@/app/_server/students';
import { Badge } from '@/app/_ui/badge';
import { ClusterMark, colourOf } from '@/app/_ui/cluster-title';
import { whole } from '@/app/_ui/format';
import { Link } from '@/app/_ui/link';
import { RichText } from '@/app/_ui/rich-text';
import { OptionCard } from '@/app/courses/[course]/option-card';
import type { ShownCluster } from '@/lib/db/overlay';
import { errorName, STATE_LOOKS } from './wording';

export function StateBadge({ state }: { state: State }) {
  return <Badge tone={STATE_LOOKS[state].tone}>{STATE_LOOKS[state].words}</Badge>;
}

/** `base` is the address of the class whose page about the error it leads to. */
export function ErrorName({ cluster, base }: { cluster: ShownCluster; base?: string }) {
  const name = (
    <>
      <ClusterMark number={cluster.number} />
      <span className={`min-w-0 ${backing(cluster).tentative ? 'italic' : ''}`}>
        <RichText text={errorName(cluster)} />
      </span>
    </>
  );
  const layout = 'inline-flex max-w-full min-w-0 items-baseline gap-2';
  return base ? (
    <Link href={`${base}/errors/${cluster.number}`} className={`${layout} hover:text-accent`}>
      {name}
    </Link>
  ) : (
    <span className={layout}>{name}</span>
  );
}

/** "3 likely · 2 possible · 1 overcome", without the states that nobody is in. */
export function tally(standings: Standing[]): string {
  return (['confirmed', 'likely', 'possible', 'overcome'] as const)
    .flatMap((state) => (countOf(standings, state) > 0 ? `${whole(countOf(standings, state))} ${state}` : []))
    .join(' · ');
}

interface ExampleProps {
  view: CourseView;
  cluster: ShownCluster;
  example: ReturnType<typeof examplesOf>[number];
  /** The class that the counts are of. */
  groupKey: string;
}

export function Example({
  view,
  cluster,
  example: { question, option, met, chose },
  groupKey,
}: ExampleProps) {
  const note = (
    <Link href={`${questionAddress(view, question)}?class=${groupKey}`} className="link text-xs">
      {met === 0 ? 'Not yet answered here' : `${whole(chose)} of ${whole(met)} here chose it`}
    </Link>
  );
  return <OptionCard view={view} option={option} colour={colourOf(cluster.number)} note={note} />;
}

export function TeachingNote({ cluster: { teachingNote } }: { cluster: ShownCluster }) {
  if (!teachingNote) return null;
  return (
    <p className="rounded-md bg-wash px-3 py-2 whitespace-pre-line">
      <span className="font-medium">Teaching note:</span> <RichText text={teachingNote} />
    </p>
  );
}
