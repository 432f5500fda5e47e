import { Badge } from '@/app/_ui/badge';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { Link } from '@/app/_ui/link';
import type { ImportRecord } from '@/lib/store/imports/imports';
import type { UploadState } from '@/lib/store/imports/uploads';
import { count, moment } from '@/lib/views/format';
import { discard, undoUpload } from './actions';

const UNDO =
  'Undo this import? Its responses and labels go, and so do its questions and students unless other work relies on them. Teachers’ notes stay, with the students that they are about. Comparisons keep their figures, and their files lose the students who go.';

export function ImportRow({ courseId, record }: { courseId: string; record: ImportRecord }) {
  const added = (['question', 'student', 'response', 'label'] as const).flatMap((noun) =>
    record[`${noun}s`] > 0 ? count(record[`${noun}s`], noun) : [],
  );
  const undone = [
    'This import was taken out of the course.',
    record.questions > 0 &&
      `${count(record.questions, 'question')} stayed, for other imports, labels or notes.`,
    record.students > 0 &&
      `${count(record.students, 'student')} stayed, for teachers’ notes or merged records.`,
  ];
  return (
    <li className="flex flex-col gap-1 border-t px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
        <p className="min-w-0 flex-1 basis-60">
          {record.undone ? (
            <>
              <Badge tone="plain">Undone</Badge> {undone.filter(Boolean).join(' ')}
            </>
          ) : record.isArchive ? (
            'Brought back a whole course, with the imports below'
          ) : added.length > 0 ? (
            `Added ${added.join(', ')}`
          ) : (
            'Added no question, response or label'
          )}
        </p>
        <span className="text-soft">
          {record.by}, {moment(record.createdAt)}
        </span>
        {record.mayUndo && (
          <ActionButton action={undoUpload.bind(null, courseId, record.id)} confirm={UNDO}>
            Undo
          </ActionButton>
        )}
      </div>
      <p className="text-xs text-soft">
        {record.files
          .map(({ name, layout, rows }) => `${name} (${layout}, ${count(rows, 'row')})`)
          .join(' · ')}
      </p>
      {record.notices.length > 0 && !record.undone && (
        <details>
          <summary className="text-xs text-warn">{count(record.notices.length, 'note')}</summary>
          {record.notices.map((notice, i) => (
            <p key={i} className="mt-1">
              {notice}
            </p>
          ))}
        </details>
      )}
    </li>
  );
}

export function WaitingRow(props: { courseId: string; upload: UploadState; hideNames: boolean }) {
  const { courseId, upload, hideNames } = props;
  const { id, files, reading } = upload;
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t px-4 py-3">
      <Link href={`/courses/${courseId}/data/${id}`} className="link min-w-0 flex-1 truncate">
        {hideNames || files.length > 1 ? count(files.length, 'file') : files[0].name}
      </Link>
      {!reading ? (
        <Badge tone="plain">Being read</Badge>
      ) : reading.preview || reading.asks.length > 0 ? (
        <Badge tone="warn">Waiting for you</Badge>
      ) : (
        <Badge tone="bad">Refused</Badge>
      )}
      <ActionButton action={discard.bind(null, courseId, id)}>Discard</ActionButton>
    </li>
  );
}
