import { questionAddress, type Group } from '@/app/_server/groups';
import type { CourseView } from '@/app/_server/load';
import { examplesOf } from '@/app/_server/examples';
import type { GroupError } from '@/app/_server/group-errors';
import { countOf, type Standing, type State } from '@/app/_server/standings';
import { Badge } from '@/app/_ui/badge';
import { ClusterMark, colourOf } from '@/app/_ui/cluster-title';
import { whole } from '@/app/_ui/format';
import { Link } from '@/app/_ui/link';
import { RichText } from '@/app/_ui/rich-text';
import { OptionCard } from '@/app/courses/[course]/option-card';
import type { ShownCluster } from '@/lib/db/overlay';
import { backing } from '@/lib/inference/backing';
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

interface ExamplesProps {
  view: CourseView;
  group: Group;
  error: GroupError;
  /** By default one, or two for an error that has no name to say what it is. */
  most?: number;
}

/** Questions that reveal an error, with how many in the group chose it there. */
export function Examples({ view, group, error, most = error.cluster.name ? 1 : 2 }: ExamplesProps) {
  return examplesOf(view, error)
    .slice(0, most)
    .map(({ question, option, met, chose }) => {
      const note = (
        <Link href={`${questionAddress(view, question)}?class=${group.key}`} className="link text-xs">
          {met === 0 ? 'Not yet answered here' : `${whole(chose)} of ${whole(met)} here chose it`}
        </Link>
      );
      return (
        <OptionCard
          key={option}
          view={view}
          option={option}
          colour={colourOf(error.cluster.number)}
          note={note}
        />
      );
    });
}

export function TeachingNote({ cluster: { teachingNote } }: { cluster: ShownCluster }) {
  if (!teachingNote) return null;
  return (
    <p className="rounded-md bg-wash px-3 py-2 whitespace-pre-line">
      <span className="font-medium">Teaching note:</span> <RichText text={teachingNote} />
    </p>
  );
}
