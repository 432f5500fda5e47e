import { Badge } from '@/app/_ui/badge';
import { Panel } from '@/app/_ui/forms/fields';
import { QuestionCard } from '@/app/_ui/question-card';
import { NONE } from '@/lib/data/dataset';
import type { Preview, ImportCounts } from '@/lib/data/importing';
import { count, day, whole } from '@/lib/views/format';

/** What was recognised and what would be added, and all that is left out. */
export function Totals({ preview }: { preview: Preview }) {
  const { files, students, questions, responses, labels, images, span, notices } = preview;
  const also = [
    span &&
      (day(span[0]) === day(span[1])
        ? `Taken on ${day(span[0])}.`
        : `From ${day(span[0])} to ${day(span[1])}.`),
    questions.changed > 0 && `Changes ${count(questions.changed, 'question')} of the course.`,
    labels > 0 && `Has ${count(labels, 'label or library entry', 'labels and library entries')}.`,
    images > 0 && `Has images for ${count(images, 'question')}.`,
  ].filter(Boolean);
  return (
    <>
      <section aria-label="What was found" className="card flex flex-col gap-3 p-4">
        <ul className="flex flex-col gap-1">
          {files.map(({ name, layout, rows }, i) => (
            <li key={i}>
              <span className="font-medium">{layout}</span>{' '}
              <span className="text-soft">
                {name}, {count(rows, 'row')}
              </span>
            </li>
          ))}
        </ul>
        <dl className="grid grid-cols-3 gap-4 border-t pt-3 sm:max-w-xl sm:border-0 sm:pt-0">
          <Figure name="Students" tally={students} />
          <Figure name="Questions" tally={questions} />
          <Figure name="Responses" tally={responses} />
        </dl>
        {also.length > 0 && <p className="text-soft">{also.join(' ')}</p>}
      </section>
      {notices.length > 0 && (
        <Panel title="Left out, and worth knowing">
          <ul className="flex list-disc flex-col gap-1 pl-4 marker:text-warn">
            {notices.map((notice, i) => (
              <li key={i}>{notice}</li>
            ))}
          </ul>
        </Panel>
      )}
    </>
  );
}

function Figure({ name, tally: { all, added } }: { name: string; tally: ImportCounts }) {
  return (
    <div>
      <dt className="text-xs text-soft">{name}</dt>
      <dd className="text-lg font-semibold tabular-nums">{whole(all)}</dd>
      {all > 0 && (
        <dd className="text-xs text-soft">
          {added === all ? 'all' : added === 0 ? 'none' : whole(added)} new
        </dd>
      )}
    </div>
  );
}

const more = (all: number, shown: unknown[]) =>
  all > shown.length ? ` and ${whole(all - shown.length)} more` : '';

export function Details({ preview: { students, classes, questions } }: { preview: Preview }) {
  const inClasses = classes.map(
    ({ name, students: size, isNew }) => `${name}${isNew ? ' (new)' : ''}: ${whole(size)}`,
  );
  return (
    <>
      {students.all > 0 && (
        <Panel title="Students" text={inClasses.join(' · ')}>
          <p>
            {students.first.join(' · ')}
            {more(students.all, students.first)}
          </p>
        </Panel>
      )}
      {questions.first.length > 0 && (
        <section aria-label="Questions" className="flex flex-col gap-3">
          <h2>
            Questions and keys
            {questions.all > questions.first.length && `: the first ${questions.first.length}`}
          </h2>
          <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-2">
            {questions.first.map(({ question, counts, isNew }) => (
              <QuestionCard
                key={question.id}
                question={question}
                counts={counts}
                note={
                  <span className="flex gap-1">
                    {!isNew && <Badge tone="plain">In the course</Badge>}
                    {question.key === NONE && question.options.length > 0 && (
                      <Badge tone="warn">No key</Badge>
                    )}
                  </span>
                }
              />
            ))}
          </div>
        </section>
      )}
    </>
  );
}
