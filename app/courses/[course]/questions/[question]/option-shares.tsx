import { group as groupBy } from 'd3-array';
import { Badge } from '@/app/_ui/badge';
import { RichText } from '@/app/_ui/rich-text/rich-text';
import { ErrorName } from '@/app/courses/[course]/classes/error-parts';
import { studentAt } from '@/lib/data/responses';
import { groupAddress } from '@/lib/views/addresses';
import type { CourseView } from '@/lib/views/course-view';
import { percent, whole } from '@/lib/views/format';
import { byQuestion } from '@/lib/views/options';
import type { QuestionReport } from '@/lib/views/question-reports';
import { errorsOfOption } from '@/lib/views/teaching/group-diagnosis';
import type { Group } from '@/lib/views/teaching/groups';

const MOST_NAMED = 30;

/** Each option with its share of the course's first answers, its errors, and who in a class chose it. */
export function OptionShares({
  view,
  report,
  group,
}: {
  view: CourseView;
  report: QuestionReport;
  group?: Group;
}) {
  const { data, findings, course } = view;
  const { question } = report;
  const { options, key } = data.questions[question];
  const positionOf = new Map<number, number>();
  for (const row of byQuestion(data).of(question).toReversed())
    if (data.answer[row] >= 0) positionOf.set(studentAt(data, row), data.answer[row]);
  const firstAnswers = (group?.members ?? [])
    .filter(({ student }) => positionOf.has(student))
    .map(({ student, label }) => ({ label, position: positionOf.get(student) }));
  const choosers = groupBy(firstAnswers, ({ position }) => position);

  if (options.length === 0)
    return (
      <p className="text-soft">
        The files say only whether each answer was right, not which option was chosen.
      </p>
    );
  return (
    <ul aria-label="Options" className="divide-y border-t">
      {options.map(({ name, text }, position) => {
        const { share, picked } = report.options[position];
        const errors = errorsOfOption(findings)
          .get(data.optionStart[question] + position)
          ?.filter(({ tentative }) => !tentative);
        const names = choosers.get(position)?.map(({ label }) => label) ?? [];
        return (
          <li key={position} className="flex flex-col gap-1 py-2.5 last:pb-0">
            <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
              <span className="font-semibold">{name}</span>
              <span className="maths min-w-0 flex-1 basis-40">{text && <RichText text={text} />}</span>
              {position === key && <Badge tone="good">✓ Correct</Badge>}
              {report.unused.includes(position) && <Badge tone="plain">Almost nobody picks it</Badge>}
              {report.answers > 0 && (
                <span className="flex items-center gap-2 tabular-nums">
                  <span aria-hidden className="h-2 w-40 overflow-hidden rounded-sm bg-wash">
                    <span
                      className={`block h-full ${position === key ? 'bg-good' : 'bg-soft'}`}
                      style={{ width: `${share * 100}%` }}
                    />
                  </span>
                  <span className="w-20 text-right">
                    {percent(share)} <span className="text-xs text-soft">({whole(picked)})</span>
                  </span>
                </span>
              )}
            </div>
            {errors?.map(({ cluster }) => (
              <p key={cluster.number}>
                <ErrorName
                  cluster={cluster}
                  base={course.may.teach ? groupAddress(view, group?.key) : undefined}
                />
              </p>
            ))}
            {group && (
              <p className="text-xs text-soft">
                <span className="font-medium text-ink">
                  {whole(names.length)} of {whole(firstAnswers.length)} in {group.name}
                  {names.length > 0 && ':'}
                </span>{' '}
                {names.slice(0, MOST_NAMED).join(' · ')}
                {names.length > MOST_NAMED && ` and ${whole(names.length - MOST_NAMED)} more`}
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}
