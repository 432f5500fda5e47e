import { ClusterLink } from '@/app/_ui/cluster-link';
import { Empty } from '@/app/_ui/empty';
import { Meter } from '@/app/_ui/meter';
import { OptionBrief } from '@/app/courses/[course]/option-card';
import type { Reason } from '@/lib/data/analysis';
import { optionTitle } from '@/lib/data/dataset';
import { placeOf } from '@/lib/store/course/bank';
import type { CourseView } from '@/lib/views/course-view';
import { titleOf } from '@/lib/views/format';
import { suggestionsFor } from '@/lib/views/labelling/suggestions';
import { ChoiceList } from './choice-list';

const REASONS: Record<Reason, string> = {
  responses: 'the same students choose them',
  departure: 'wrong in a like way',
  stem: 'a like question',
  name: 'the name fits the wording',
  subject: 'the same subject',
};

/** The suggestions for the option under review, each with its reasons and an option that already has the label. */
export async function Choices({ view, option }: { view: CourseView; option: number }) {
  const suggestions = await suggestionsFor(view.findings, option);
  if (suggestions.length === 0) {
    return (
      <Empty
        title="No suggestion"
        text="No labelled option is much like this one. Name its error, and that name is suggested from the next option on."
      />
    );
  }
  const choices = suggestions.map(({ cluster, probability, reasons, example }) => ({
    number: cluster.number,
    title: titleOf(cluster),
    link: <ClusterLink courseId={view.course.id} cluster={cluster} />,
    details: (
      <>
        <p className="flex flex-wrap items-center gap-x-3 text-xs text-soft">
          <Meter share={probability} label="probability" />
          <span className="first-letter:uppercase">
            {reasons.map((reason) => REASONS[reason]).join(' · ') || 'a faint likeness only'}
          </span>
        </p>
        <div role="group" aria-label="Labelled example" className="rounded-md bg-wash px-3 py-1.5">
          <OptionBrief view={view} option={example} />
        </div>
      </>
    ),
  }));
  return (
    <ChoiceList place={placeOf(view.data, option)} about={optionTitle(view.data, option)} choices={choices} />
  );
}
