import type { ReactNode } from 'react';
import { Link } from '@/app/_ui/link';
import { RichText } from '@/app/_ui/rich-text/rich-text';
import { QuestionWording } from '@/app/courses/[course]/questions/question-wording';
import type { DiagnosticOptions } from '@/lib/analysis/diagnosis/diagnostic-options';
import { timeOf, type Option } from '@/lib/data/dataset';
import { questionAddress } from '@/lib/views/addresses';
import { chosenOption, markOf, type Mark } from '@/lib/views/answers';
import type { CourseView } from '@/lib/views/course-view';
import { day } from '@/lib/views/format';

const MARKS: Record<Mark, ReactNode> = {
  correct: <span className="text-good">✓ Correct</span>,
  wrong: <span className="text-soft">✗ Wrong</span>,
  blank: <span className="text-soft">Left blank</span>,
  'several marks': <span className="text-soft">Several marks</span>,
  'no key': <span className="text-soft">No key yet</span>,
};

interface Props {
  view: CourseView;
  label?: string;
  rows: number[];
  /** What to say of a wrong option, in place of "Wrong". */
  remark: (option: number) => ReactNode;
}

/** One student's answers, each with its question. */
export function AnswerList({ view, label = 'Answers', rows, remark }: Props) {
  const { data } = view;
  return (
    <ol aria-label={label} className="divide-y">
      {rows.map((row) => {
        const { id, text, options, key, subjects } = data.questions[data.question[row]];
        const [mark, time] = [markOf(data, row), timeOf(data, row)];
        return (
          <li key={row} className="flex break-inside-avoid flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2">
            <div className="min-w-0 flex-1 basis-full sm:basis-56">
              <p className="text-xs text-soft">
                <Link href={questionAddress(view, data.question[row])} className="link">
                  Question {id}
                </Link>
                {!Number.isNaN(time) && ` · ${day(time)}`}
                {!text && subjects.length > 0 && ` · ${subjects.join(', ')}`}
              </p>
              <QuestionWording view={view} question={data.question[row]} brief />
            </div>
            <div className="min-w-0 flex-1 sm:w-44 sm:flex-none">
              {data.answer[row] >= 0 && <Choice verb="Chose" option={options[data.answer[row]]} />}
              {mark === 'wrong' && key >= 0 && <Choice verb="Correct is" option={options[key]} />}
            </div>
            <div className="w-40 text-right text-xs">
              {(mark === 'wrong' && remark(chosenOption(data, row))) || MARKS[mark]}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

/** The answers behind a diagnosis. */
export function ChanceList({
  diagnostic: { options, tentative },
  ...list
}: Omit<Props, 'remark'> & { diagnostic: DiagnosticOptions }) {
  const remark = (option: number) =>
    options.includes(option) ? (
      <span className="font-semibold text-bad">● {tentative ? 'Fits the pattern' : 'This error'}</span>
    ) : (
      <span className="text-soft">Another wrong option</span>
    );
  return <AnswerList {...list} remark={remark} />;
}

function Choice({ verb, option: { name, text } }: { verb: string; option: Option }) {
  return (
    <p className="maths">
      <span className="mr-1.5 text-xs text-soft">
        {verb} {name}
      </span>
      {text && <RichText text={text} />}
    </p>
  );
}
