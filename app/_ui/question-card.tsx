import { sum } from 'd3-array';
import type { ReactNode } from 'react';
import { count, percent } from '@/lib/views/format';
import type { ShownQuestion } from '@/lib/views/questions';
import { RichText } from './rich-text/rich-text';

export interface CardParts {
  /** The colour of the cluster that the marked option is in. */
  colour?: string;
  /** Shown beside the heading. */
  note?: ReactNode;
  /** Rows below the question. */
  children?: ReactNode;
}

export function QuestionCard({
  question,
  position,
  counts,
  picture,
  colour = '#888888',
  note,
  children,
}: ShownQuestion & CardParts) {
  const answers = sum(counts);
  const wordy = question.options.some(
    ({ text = '' }) => text.replace(/\\[a-z]+|[\\{}() ]/gi, '').length > 14,
  );
  const title = `Question ${question.id}${position === undefined ? '' : `, option ${question.options[position].name}`}`;
  // The id of a question from a quiz tool is its text, which need not be shown twice.
  const isOwnName =
    question.text?.startsWith(question.id.replace(/…?( \(\d+\))?$/, '')) &&
    question.options.every(({ name, text }) => name === text);
  const about = [question.subjects.join(', '), answers > 0 && count(answers, 'answer')].filter(Boolean);

  return (
    <article aria-label={title} className="card @container">
      <div className="flex flex-col gap-1.5 px-4 pt-3 pb-2.5">
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
          <p className="min-w-0 pr-4 text-xs text-soft">
            <span className="font-medium text-ink">{isOwnName ? 'Question' : title}</span>
            {about.map((part) => ` · ${String(part)}`)}
          </p>
          {note}
        </div>
        {question.text && (
          <p className="relative overflow-x-auto overflow-y-hidden py-0.5 text-[15px]/relaxed whitespace-pre-line">
            <RichText text={question.text} />
          </p>
        )}
        {picture && (
          <img
            src={picture}
            alt={`The image of question ${question.id}`}
            className="max-h-80 max-w-full self-start rounded border bg-[#fff] object-contain"
          />
        )}
        <ul className={`grid gap-1.5 ${wordy ? '@lg:grid-cols-2' : 'grid-cols-2 @2xl:grid-cols-4'}`}>
          {question.options.map(({ name, text }, at) => (
            <li
              key={at}
              className="relative flex items-center gap-2 rounded-md border px-2 py-1"
              style={
                at === position
                  ? { borderColor: colour, boxShadow: `0 0 0 1px ${colour}`, background: `${colour}1f` }
                  : undefined
              }
            >
              {(name !== text || /^[A-K]$/.test(name)) && (
                <span className={`text-xs ${at === position ? 'font-bold' : 'text-soft'}`}>{name}</span>
              )}
              <span className="relative min-w-0 flex-1 overflow-x-auto overflow-y-hidden py-0.5">
                {text && <RichText text={text} />}
              </span>
              {at === position && <span className="sr-only">(this option)</span>}
              {at === question.key && (
                <span
                  role="img"
                  aria-label="correct"
                  title="The correct option"
                  className="font-semibold text-good"
                >
                  ✓
                </span>
              )}
              {answers > 0 && (
                <span className="text-xs text-soft tabular-nums">{percent(counts[at] / answers)}</span>
              )}
            </li>
          ))}
        </ul>
      </div>
      {children}
    </article>
  );
}
