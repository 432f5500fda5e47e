import type { ReactNode } from 'react';
import { QuestionCard, type CardParts } from '@/app/_ui/question-card';
import { RichText } from '@/app/_ui/rich-text/rich-text';
import { locate } from '@/lib/data/dataset';
import type { CourseView } from '@/lib/views/course-view';
import { shownOption } from '@/lib/views/questions';

/** A question, with one of its wrong options marked. */
export function OptionCard({ view, option, ...parts }: { view: CourseView; option: number } & CardParts) {
  return <QuestionCard {...shownOption(view, option)} {...parts} />;
}

/** A wrong option in short: the question, the chosen answer and the right one. */
export function OptionBrief({ view, option }: { view: CourseView; option: number }) {
  const { question, option: chosen } = locate(view.data, option);
  const { picture } = shownOption(view, option);
  const right = question.options[question.key];
  return (
    <div className="min-w-0 text-soft">
      {question.text ? (
        <p className="relative line-clamp-3 py-0.5">
          <RichText text={question.text} oneLine />
        </p>
      ) : (
        picture && (
          <img
            src={picture}
            alt={`The image of question ${question.id}`}
            className="my-1 max-h-32 rounded border"
          />
        )
      )}
      <p className="relative line-clamp-2 py-0.5">
        <span className="text-xs">{question.id}:</span>{' '}
        <span className="text-ink">
          <RichText text={chosen.text ?? chosen.name} oneLine />
        </span>{' '}
        <span className="text-xs">instead of</span> <RichText text={right.text ?? right.name} oneLine />
      </p>
    </div>
  );
}

export function CardRow({ children }: { children: ReactNode }) {
  return <div className="flex flex-wrap items-center gap-1.5 px-4 pb-3 empty:hidden">{children}</div>;
}
