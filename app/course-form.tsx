import { ActionForm } from './_ui/forms/action-form';
import { addCourse } from './actions';

export function CourseForm() {
  return (
    <ActionForm action={addCourse} submit="Create" className="flex flex-wrap gap-2">
      <input
        name="name"
        aria-label="Course name"
        placeholder="Year 8 maths"
        required
        className="field flex-1"
      />
    </ActionForm>
  );
}
