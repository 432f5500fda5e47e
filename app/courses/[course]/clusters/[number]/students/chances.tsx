import { day } from '@/app/_ui/format';
import { RichText } from '@/app/_ui/rich-text';
import type { Dataset } from '@/lib/data/dataset';

/** A student's responses to the questions that offer an error, whose options are `options`. */
export function Chances({ data, rows, options }: { data: Dataset; rows: number[]; options: number[] }) {
  return (
    <ol aria-label="Responses" className="divide-y border-t bg-page">
      {rows.map((row) => {
        const question = data.questions[data.question[row]];
        const answer = data.answer[row];
        const chosen = question.options[answer];
        const time = data.time?.[row] ?? NaN;
        const picked = options.includes(data.optionStart[data.question[row]] + answer);
        return (
          <li key={row} className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2">
            <div className="relative min-w-0 flex-1 basis-full sm:basis-64 overflow-x-auto overflow-y-hidden pb-1 whitespace-pre-line">
              <p className="text-xs text-soft">
                Question {question.id}
                {!Number.isNaN(time) && ` · ${day(time)}`}
              </p>
              {question.text && <RichText text={question.text} />}
            </div>
            <p className="min-w-0 flex-1 sm:w-48 sm:flex-none">
              <span className="mr-1.5 text-xs text-soft">Chose {chosen.name}</span>
              {chosen.text && <RichText text={chosen.text} />}
            </p>
            <p className="w-32 text-right text-xs">
              {picked ? (
                <span className="font-semibold text-warn">● This error</span>
              ) : answer === question.key ? (
                <span className="text-good">✓ Correct</span>
              ) : (
                <span className="text-soft">Another wrong option</span>
              )}
            </p>
          </li>
        );
      })}
    </ol>
  );
}
