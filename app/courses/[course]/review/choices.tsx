import type { CourseView } from '@/app/_server/load';
import { suggestionsFor } from '@/app/_server/suggestions';
import { ClusterLink } from '@/app/_ui/cluster-link';
import { titleOf } from '@/app/_ui/cluster-title';
import { Empty } from '@/app/_ui/empty';
import { Meter } from '@/app/_ui/meter';
import { DecisionButton } from '@/app/courses/[course]/_workbench/buttons';
import { OptionBrief } from '@/app/courses/[course]/option-card';
import type { Reason } from '@/lib/data/analysis';
import { placeOf } from '@/lib/db/bank';

const REASONS: Record<Reason, string> = {
  responses: 'the same students choose them',
  departure: 'wrong in a like way',
  stem: 'a like question',
  name: 'the name fits the wording',
  subject: 'the same subject',
};

/** The suggestions for the option under review, each with why, and with an option that has the label. */
export async function Choices({ view, option }: { view: CourseView; option: number }) {
  const suggestions = await suggestionsFor(view.findings, option);
  const options = [placeOf(view.data, option)];
  if (suggestions.length === 0) {
    return (
      <Empty
        title="No suggestion"
        text="No labelled option is much like this one. Name its error, and that name is suggested from the next option on."
      />
    );
  }
  return (
    <ol aria-label="Suggestions" className="flex flex-col gap-2">
      {suggestions.map(({ cluster, probability, reasons, example }, i) => (
        <li key={cluster.number} className="card flex flex-col gap-1.5 px-4 py-3">
          <div className="flex items-start gap-2">
            <span className="flex min-w-0 flex-1 pt-1 font-medium">
              <ClusterLink courseId={view.course.id} cluster={cluster} />
            </span>
            <DecisionButton
              shortcut={String(i + 1)}
              aria-label={`Accept: ${titleOf(cluster)}`}
              decision={{ kind: 'accept', to: cluster.number, options }}
            >
              Accept
            </DecisionButton>
            <DecisionButton
              shortcut={'qwe'[i]}
              aria-label={`Reject: ${titleOf(cluster)}`}
              decision={{ kind: 'reject', from: cluster.number, options }}
            >
              Reject
            </DecisionButton>
          </div>
          <p className="flex flex-wrap items-center gap-x-3 text-xs text-soft">
            <Meter share={probability} label="probability" />
            <span className="first-letter:uppercase">
              {reasons.map((reason) => REASONS[reason]).join(' · ') || 'a faint likeness only'}
            </span>
          </p>
          <div role="group" aria-label="Labelled example" className="rounded-md bg-wash px-3 py-1.5">
            <OptionBrief view={view} option={example} />
          </div>
        </li>
      ))}
    </ol>
  );
}
