import { RichText } from '@/app/_ui/rich-text/rich-text';
import type { CourseView } from '@/lib/views/course-view';
import { shownQuestion } from '@/lib/views/questions';

/** A question's text and image. `brief` is for a row of a list, which shows the image only if there is no text. */
export function QuestionWording({
  view,
  question,
  brief,
}: {
  view: CourseView;
  question: number;
  brief?: boolean;
}) {
  const {
    question: { id, text },
    picture,
  } = shownQuestion(view, question);
  if (!text && !picture)
    return brief ? null : (
      <p className="py-1 text-soft italic">The files give no wording for this question.</p>
    );
  return (
    <>
      {text && (
        <p className={`maths whitespace-pre-line ${brief ? '' : 'text-[15px]/relaxed'}`}>
          <RichText text={text} />
        </p>
      )}
      {picture && !(brief && text) && (
        <img
          src={picture}
          alt={`The image of question ${id}`}
          className={`max-w-full self-start rounded border bg-[#fff] object-contain ${brief ? 'mt-1 max-h-40' : 'max-h-80'}`}
        />
      )}
    </>
  );
}
