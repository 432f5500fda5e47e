import type { ReactNode } from 'react';
import type { CourseView } from '@/app/_server/load';
import { timesChosen } from '@/app/_server/options';
import { count, percent } from '@/app/_ui/format';
import { RichText } from '@/app/_ui/rich-text';
import { locate } from '@/lib/data/dataset';

interface Props {
  view: Pick<CourseView, 'data'>;
  option: number;
  /** The colour of the cluster that it is in. */
  colour?: string;
  /** Beside the heading. */
  note?: ReactNode;
  /** Rows below the question. */
  children?: ReactNode;
}

/** A question, with one of its wrong options marked. */
export function OptionCard({ view: { data }, option, colour = '#888888', note, children }: Props) {
  const { question, position, option: marked } = locate(data, option);
  const counts = timesChosen(data).subarray(option - position, option - position + question.options.length);
  const answers = counts.reduce((sum, times) => sum + times, 0);
  const wordy = question.options.some(
    ({ text = '' }) => text.replace(/\\[a-z]+|[\\{}() ]/gi, '').length > 14,
  );
  const about = [question.subjects.join(', '), answers > 0 && count(answers, 'answer')].filter(Boolean);

  return (
    <article aria-label={`Question ${question.id}, option ${marked.name}`} className="card">
      <div className="flex flex-col gap-1.5 px-4 pt-3 pb-2.5">
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
          <p className="min-w-0 text-xs text-soft">
            <span className="font-medium text-ink">
              Question {question.id}, option {marked.name}
            </span>
            {about.map((part) => ` · ${String(part)}`)}
          </p>
          {note}
        </div>
        {question.text && (
          <p className="relative overflow-x-auto overflow-y-hidden py-0.5 text-[15px]/relaxed whitespace-pre-line">
            <RichText text={question.text} />
          </p>
        )}
        <ul className={`grid gap-1.5 ${wordy ? 'sm:grid-cols-2' : 'grid-cols-2 sm:grid-cols-4'}`}>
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
              <span className={`text-xs ${at === position ? 'font-bold' : 'text-soft'}`}>{name}</span>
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

export function CardRow({ children }: { children: ReactNode }) {
  return <div className="flex flex-wrap items-center gap-1.5 px-4 pb-3 empty:hidden">{children}</div>;
}
