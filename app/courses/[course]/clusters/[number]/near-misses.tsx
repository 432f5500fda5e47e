import { ClusterLink } from '@/app/_ui/cluster-link';
import { DecisionButton } from '@/app/courses/[course]/_workbench/buttons';
import { CardRow, OptionCard } from '@/app/courses/[course]/option-card';
import { nearMisses } from '@/lib/analysis/suggestions/near-misses';
import { optionsOf, type Bank } from '@/lib/data/dataset';
import { memoByIdentity } from '@/lib/runtime/memoize';
import { placeOf } from '@/lib/store/course/bank';
import type { Findings } from '@/lib/store/labelling/findings';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { CourseView } from '@/lib/views/course-view';
import { namedOptions } from '@/lib/views/labelling/review';
import { similarityOf } from '@/lib/views/labelling/suggestions';
import { placements } from '@/lib/views/options';
import { DropTarget } from './selection';

const SHOWN = 4;

interface Props {
  view: CourseView;
  cluster: ShownCluster;
}

const nearest = memoByIdentity(async ({ members }: ShownCluster, bank: Bank, result: Findings['result']) =>
  nearMisses(
    await similarityOf(bank),
    result?.links,
    members.map(({ option }) => option),
  ),
);

export async function NearMisses({ view, cluster }: Props) {
  const { findings } = view;
  const closed = new Set([...cluster.rejected, ...findings.decisions.unnameable]);
  const offered = (await nearest(cluster, findings.bank, findings.result)).filter(
    (option) => !closed.has(option) && !namedOptions(findings).has(option),
  );
  if (offered.length === 0) return null;
  return (
    <section
      aria-label="Near misses"
      className="mt-3 grid grid-cols-1 items-start gap-3 md:grid-cols-2 print:hidden"
    >
      <h2 className="col-span-full">
        Near misses{' '}
        <span className="font-normal text-soft">
          · the unlabelled options outside it that are most like its own
        </span>
      </h2>
      {offered.slice(0, SHOWN).map((option) => {
        const options = [placeOf(findings.bank, option)];
        return (
          <OptionCard key={option} view={view} option={option}>
            <CardRow>
              <DecisionButton decision={{ kind: 'accept', to: cluster.number, options }}>
                Move in
              </DecisionButton>
              <DecisionButton decision={{ kind: 'reject', from: cluster.number, options }}>
                Not this error
              </DecisionButton>
            </CardRow>
          </OptionCard>
        );
      })}
    </section>
  );
}

/** The clusters that hold its near misses or its questions' other options, as places to drag members to. */
export async function Neighbours({ view: { course, findings }, cluster }: Props) {
  const placed = placements(findings);
  const siblings = cluster.members.flatMap(({ option }) =>
    optionsOf(findings.bank, findings.bank.questionOf[option]),
  );
  const near = [...(await nearest(cluster, findings.bank, findings.result)), ...siblings];
  const neighbours = new Set(near.flatMap((option) => placed.get(option)?.cluster ?? []));
  neighbours.delete(cluster);
  return (
    <section
      aria-label="Nearby clusters"
      className="card sticky top-2 flex flex-col gap-2 p-4 max-lg:hidden print:hidden"
    >
      <h2>
        Nearby clusters <span className="font-normal text-soft">· drag options here</span>
      </h2>
      <ul className="flex flex-col gap-1.5">
        {[...neighbours].slice(0, SHOWN).map((other) => (
          <DropTarget key={other.number} to={other.number}>
            <ClusterLink courseId={course.id} cluster={other} />
          </DropTarget>
        ))}
        <DropTarget>A new cluster</DropTarget>
      </ul>
    </section>
  );
}
