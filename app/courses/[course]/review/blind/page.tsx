import { createHash } from 'node:crypto';
import { load, loadView } from '@/app/_server/load';
import { Empty } from '@/app/_ui/empty';
import { Link } from '@/app/_ui/link';
import { PageTitle } from '@/app/_ui/page-title';
import { readQuery, type PageProps } from '@/app/_ui/pager';
import { Workbench } from '@/app/courses/[course]/_workbench/workbench';
import { OptionCard } from '@/app/courses/[course]/option-card';
import { Queue } from '@/app/courses/[course]/review/queue';
import { queueItems } from '@/app/courses/[course]/review/queue-items';
import { wrongOptions, type Bank } from '@/lib/data/dataset';
import { memoByIdentity } from '@/lib/runtime/memoize';
import { placeOf } from '@/lib/store/course/bank';
import { optionsJudgedBy } from '@/lib/store/labelling/attribution';
import { count } from '@/lib/views/format';
import { readableFirst } from '@/lib/views/labelling/review';

export const metadata = { title: 'Blind labelling' };

/** The order is random, so that the first options are a fair sample. All experts share it, so their labels overlap. */
const shuffled = memoByIdentity((bank: Bank) =>
  wrongOptions(bank)
    .map((option) => ({
      option,
      lot: createHash('sha256')
        .update(JSON.stringify(placeOf(bank, option)))
        .digest()
        .readUInt32BE(),
    }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ option }) => option),
);

export default async function BlindPage({ params, searchParams }: PageProps) {
  const view = await loadView((await params).course);
  const { course, data, findings } = view;
  const judged = await load(optionsJudgedBy, course.id, data);
  const open = shuffled(findings.bank).filter((option) => !judged.has(option));
  const shown = queueItems(view, readableFirst(findings, open), await readQuery(searchParams), (option) => ({
    card: <OptionCard view={view} option={option} colour="#ee7733" />,
  }));

  return (
    <Workbench view={view}>
      <div className="flex w-full max-w-3xl flex-col gap-3">
        <PageTitle title="Blind labelling">
          No suggestions, clusters or labels are shown. Every expert gets the options in the same random
          order, less any that they have judged themselves. {count(open.length, 'option')} left.
        </PageTitle>
        {shown.total === 0 ? (
          <Empty
            title="No option is left for you"
            text="You have judged every wrong option, blind or otherwise."
          >
            <Link href={`/courses/${course.id}/review/agreement`} className="button">
              See the agreement
            </Link>
          </Empty>
        ) : (
          <Queue blind {...shown} />
        )}
      </div>
    </Workbench>
  );
}
