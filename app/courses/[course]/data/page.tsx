import { load, loadCourse, type Params } from '@/app/_server/load';
import { count, moment } from '@/app/_ui/format';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type SearchParams } from '@/app/_ui/pager';
import { listImports, type ImportRecord } from '@/lib/db/imports';
import { FileGuide } from './file-guide';
import { UploadForm } from './upload-form';

export const metadata = { title: 'Data' };

export default async function DataPage({
  params,
  searchParams,
}: {
  params: Params;
  searchParams: SearchParams;
}) {
  const course = await loadCourse((await params).course);
  const page = paginate(await load(listImports, course.id), await readQuery(searchParams), 10);
  return (
    <>
      <div>
        <h1>Data</h1>
        <p className="mt-1 text-soft">
          {course.questions === 0
            ? 'Upload the course’s questions and responses. A run then starts by itself.'
            : `${count(course.questions, 'question')}, ${count(course.students, 'student')} and ${count(course.responses, 'response')}.`}
        </p>
      </div>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="flex flex-col gap-4">
          {course.simulated && (
            <p className="card p-4">
              Every student and response here is simulated, so this course takes no uploads.{' '}
              <Link href="/" className="link">
                Start a course
              </Link>{' '}
              for your own data.
            </p>
          )}
          {course.may.import && !course.simulated && (
            <section aria-label="Upload" className="card p-4">
              <UploadForm courseId={course.id} />
            </section>
          )}
          {page.total > 0 && (
            <section className="card">
              <h2 className="px-4 py-3">Imports</h2>
              <ul>
                {page.items.map((record) => (
                  <Import key={record.id} record={record} />
                ))}
              </ul>
            </section>
          )}
          <Pager page={page} />
        </div>
        <aside className="flex flex-col gap-4">
          <FileGuide />
        </aside>
      </div>
    </>
  );
}

function Import({ record }: { record: ImportRecord }) {
  const added = (['question', 'student', 'response', 'label'] as const).flatMap((noun) =>
    record[`${noun}s`] > 0 ? count(record[`${noun}s`], noun) : [],
  );
  return (
    <li className="flex flex-col gap-1 border-t px-4 py-3">
      <p className="flex flex-wrap justify-between gap-x-4">
        <span>{added.length > 0 ? `Added ${added.join(', ')}` : 'Added no question, response or label'}</span>
        <span className="text-soft">{moment(record.createdAt)}</span>
      </p>
      <p className="text-xs text-soft">
        {record.files.map(({ name, kind, rows }) => `${name} (${kind}, ${count(rows, 'row')})`).join(' · ')}
      </p>
      {record.notices.map((notice, i) => (
        <p key={i} className="text-warn">
          {notice}
        </p>
      ))}
    </li>
  );
}
