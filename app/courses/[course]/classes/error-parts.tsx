import { Badge } from '@/app/_ui/badge';
import { ClusterMark, colourOf } from '@/app/_ui/cluster-mark';
import { Link } from '@/app/_ui/link';
import { RichText } from '@/app/_ui/rich-text/rich-text';
import { OptionCard } from '@/app/courses/[course]/option-card';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import { questionAddress } from '@/lib/views/addresses';
import type { CourseView } from '@/lib/views/course-view';
import { whole } from '@/lib/views/format';
import { exampleAnswers } from '@/lib/views/teaching/examples';
import type { GroupDiagnosis } from '@/lib/views/teaching/group-diagnosis';
import type { Group } from '@/lib/views/teaching/groups';
import { countOf, type StudentStatus, type State } from '@/lib/views/teaching/student-status';
import { errorName, STATE_LOOKS } from './wording';

export function StateBadge({ state }: { state: State }) {
  return <Badge tone={STATE_LOOKS[state].tone}>{STATE_LOOKS[state].words}</Badge>;
}

/** Links to the error's page in the class whose address is `base`. */
export function ErrorName({ cluster, base }: { cluster: ShownCluster; base?: string }) {
  const name = (
    <>
      <ClusterMark number={cluster.number} />
      <span className={`min-w-0 ${diagnosticOptionsOf(cluster).tentative ? 'italic' : ''}`}>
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
export function tally(statuses: StudentStatus[]): string {
  return (['confirmed', 'likely', 'possible', 'overcome'] as const)
    .flatMap((state) => (countOf(statuses, state) > 0 ? `${whole(countOf(statuses, state))} ${state}` : []))
    .join(' · ');
}

interface ExamplesProps {
  view: CourseView;
  group: Group;
  error: GroupDiagnosis;
  /** How many questions to show. By default one, or two for an error without a name. */
  most?: number;
}

/** Questions that reveal an error, with how many in the group chose it there. */
export function Examples({ view, group, error, most = error.cluster.name ? 1 : 2 }: ExamplesProps) {
  return exampleAnswers(view, error)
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
