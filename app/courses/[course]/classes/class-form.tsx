import { ActionForm } from '@/app/_ui/forms/action-form';
import { LONGEST_NAME } from '@/lib/store/course/text-limits';
import { addClass } from './actions';

export function NewClassForm({ courseId }: { courseId: string }) {
  return (
    <ActionForm
      action={addClass.bind(null, courseId)}
      submit="Add class"
      className="flex flex-wrap gap-2 print:hidden"
    >
      <input
        name="name"
        required
        maxLength={LONGEST_NAME}
        aria-label="Name of the new class"
        placeholder="Name of the new class"
        className="field"
      />
    </ActionForm>
  );
}
