'use client';

import { ActionButton } from '@/app/_ui/forms/action-button';
import { dropPicture, saveWording } from '@/app/courses/[course]/_workbench/actions';
import { useBench } from '@/app/courses/[course]/_workbench/bench';
import { EditForm, EditField, Opener } from '@/app/courses/[course]/_workbench/edit-form';
import type { Question } from '@/lib/data/dataset';
import { ImageUpload } from './image-upload';

export function QuestionControls({
  index,
  question,
  pictured,
}: {
  index: number;
  question: Question;
  pictured: boolean;
}) {
  const { courseId, seen } = useBench();
  const save = (edited: Partial<Record<string, string>>, begun: number) => {
    const options = question.options.map((_, position) => edited[`option ${position}`]);
    return saveWording(
      courseId,
      index,
      { text: edited.text, subjects: edited.subjects?.split('|'), options },
      begun,
    );
  };
  return (
    <>
      <Opener label="Edit">
        {(close) => (
          <EditForm save={save} submit="Save" onDone={close}>
            <EditField label="Text, with LaTeX in \( \)" name="text" value={question.text ?? ''} rows={4} />
            {question.options.map(({ name, text = '' }, position) => (
              <EditField
                key={position}
                label={`Option ${name}`}
                name={`option ${position}`}
                value={text}
                rows={1}
              />
            ))}
            <EditField
              label="Subjects, with | between them"
              name="subjects"
              value={question.subjects.join(' | ')}
            />
          </EditForm>
        )}
      </Opener>
      <ImageUpload label={pictured ? 'Replace the image' : 'Add an image'} question={index} />
      {pictured && (
        <ActionButton action={() => dropPicture(courseId, index, seen)}>Remove the image</ActionButton>
      )}
    </>
  );
}
