import { namesHidden } from '@/app/_server/hidden-names';
import { load, loadCourse } from '@/app/_server/load';
import { Link } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/notice';
import { PageTitle } from '@/app/_ui/page-title';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { listImports } from '@/lib/store/imports/imports';
import { listUploads } from '@/lib/store/imports/uploads';
import { count } from '@/lib/views/format';
import { FileGuide } from './file-guide';
import { ImportRow, WaitingRow } from './import-list';
import { UploadForm } from './upload-form';

export const metadata = { title: 'Data' };

export default async function DataPage(props: PageProps) {
  const course = await loadCourse((await props.params).course);
  const hideNames = await namesHidden();
  const imports = await load(listImports, course.id, { hideNames });
  const waiting = course.may.import ? await load(listUploads, course.id) : [];
  const page = paginate(imports, await readQuery(props.searchParams), 10);
  const { imported } = await props.searchParams;
  const latest = imports.find(({ id, undone }) => String(id) === imported && !undone);
  const added = latest && (latest.mayUndo || latest.isArchive);
  return (
    <>
      <PageTitle title="Data">
        {course.questions === 0
          ? 'Upload what your quiz tool exports. Misstep then looks for errors by itself.'
          : `${count(course.questions, 'question')}, ${count(course.students, 'student')} and ${count(course.responses, 'response')}.`}
      </PageTitle>
      {latest && !added && <Notice tone="warn">These files add nothing to the course.</Notice>}
      {added && (
        <Notice tone="good">
          Added to the course.
          <span className="flex gap-2">
            {course.may.teach && (
              <Link href={`/courses/${course.id}/classes`} className="button button-small">
                See your classes
              </Link>
            )}
            <Link href={`/courses/${course.id}/clusters`} className="button button-small">
              See the clusters
            </Link>
          </span>
        </Notice>
      )}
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
              <UploadForm courseId={course.id} hideNames={hideNames} />
            </section>
          )}
          {waiting.length > 0 && (
            <section className="card">
              <h2 className="px-4 py-3">Not imported yet</h2>
              <ul>
                {waiting.map((upload) => (
                  <WaitingRow key={upload.id} courseId={course.id} upload={upload} hideNames={hideNames} />
                ))}
              </ul>
            </section>
          )}
          {page.total > 0 && (
            <section className="card">
              <h2 className="px-4 py-3">Imports</h2>
              <ul>
                {page.items.map((record) => (
                  <ImportRow key={record.id} courseId={course.id} record={record} />
                ))}
              </ul>
            </section>
          )}
          <Pager page={page} />
        </div>
        <FileGuide />
      </div>
    </>
  );
}
