import type { CourseView } from '@/app/_server/load';
import { RichText } from '@/app/_ui/rich-text';

export function QuestionWording({ view: { data }, question }: { view: CourseView; question: number }) {
  const { text } = data.questions[question];
  if (!text) return <p className="py-1 text-soft italic">The files give no wording for this question.</p>;
  return (
    <p className="maths text-[15px]/relaxed whitespace-pre-line">
      <RichText text={text} />
    </p>
  );
}
