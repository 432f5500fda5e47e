import { colourOf } from '@/app/_ui/cluster-mark';
import { ErrorName } from '@/app/courses/[course]/classes/error-parts';
import { Heading } from '@/app/courses/[course]/classes/table-parts';
import { CardRow, OptionCard } from '@/app/courses/[course]/option-card';
import { groupAddress } from '@/lib/views/addresses';
import { isReadable } from '@/lib/views/answers';
import type { CourseView } from '@/lib/views/course-view';
import type { GroupDiagnosis } from '@/lib/views/teaching/group-diagnosis';
import type { GroupMember } from '@/lib/views/teaching/groups';
import { tracerOf } from '@/lib/views/teaching/tracing';

import { likelyMistakes } from '@/lib/analysis/diagnosis/prediction';

const MOST_SHOWN = 4;

export async function LikelyMistakes({
  view,
  member,
  errors,
}: {
  view: CourseView;
  member: GroupMember;
  errors: GroupDiagnosis[];
}) {
  const held = errors.filter(({ met }) => met.at(0)?.state !== 'dismissed');
  const worded = ({ option }: { option: number }) =>
    Number(isReadable(view.findings, view.data.questionOf[option]));
  const mistakes = likelyMistakes(
    await tracerOf(view),
    held.map(({ trace }) => trace),
    member.student,
  )
    .sort((a, b) => worded(b) - worded(a) || Number(b.error !== undefined) - Number(a.error !== undefined))
    .slice(0, MOST_SHOWN);

  return (
    <section className="mt-3 flex flex-col gap-3">
      <Heading
        title="Mistakes to watch for"
        text={
          mistakes.length > 0
            ? 'The wrong option that they would most likely pick on questions they have not answered. This is a forecast, not something they did.'
            : 'Nothing to forecast: they have answered every question that enough is known about.'
        }
      />
      {mistakes.map(({ option, probability, error }) => {
        const cluster = error === undefined ? undefined : held[error].cluster;
        const tenths = Math.min(9, Math.round(probability * 10));
        const note = (
          <span className="text-xs text-soft">
            {tenths === 0 ? 'Under 1' : `About ${tenths}`} in 10 that they pick it
          </span>
        );
        return (
          <OptionCard
            key={option}
            view={view}
            option={option}
            colour={cluster && colourOf(cluster.number)}
            note={note}
          >
            {cluster && (
              <CardRow>
                <ErrorName cluster={cluster} base={groupAddress(view, member.classId)} />
              </CardRow>
            )}
          </OptionCard>
        );
      })}
    </section>
  );
}
