import { redirect } from 'next/navigation';
import { namesHidden } from '@/app/_server/hidden-names';
import { load, type Params } from '@/app/_server/load';
import { Empty } from '@/app/_ui/empty';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { Link } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/notice';
import { discard } from '@/app/courses/[course]/data/actions';
import { listImports } from '@/lib/store/imports/imports';
import { listUploads } from '@/lib/store/imports/uploads';
import { count } from '@/lib/views/format';
import { LiveUpload } from './live-upload';
import { Details, Totals } from './preview';
import { ReplyForm } from './reply-form';

export const metadata = { title: 'Preview' };

export default async function UploadPage({ params }: { params: Params<'upload'> }) {
  const { course, upload: id } = await params;
  const data = `/courses/${course}/data`;
  const upload = (await load(listUploads, course, id)).at(0);
  if (!upload) {
    const imported = (await load(listImports, course)).find(({ uploadId }) => uploadId === id);
    if (imported) redirect(`${data}?imported=${imported.id}`);
    return (
      <Empty
        title="This upload is no longer here"
        text="It was discarded, or it waited too long. Nothing of it is kept."
      >
        <Link href={data} className="button button-primary">
          Upload files
        </Link>
      </Empty>
    );
  }

  const { files, working, reading, runNumber } = upload;
  const hidden = await namesHidden();
  const drop = (label: string) => (
    <ActionButton action={discard.bind(null, course, id)} className="button">
      {label}
    </ActionButton>
  );
  const isRefused = reading && !reading.preview && reading.asks.length === 0;
  return (
    <>
      <div>
        <h1>
          {hidden || files.length > 1 ? `Import ${count(files.length, 'file')}` : `Import ${files[0].name}`}
        </h1>
        <p className="mt-1 text-soft">Nothing in the course changes until the import is complete.</p>
      </div>
      {working && (
        <LiveUpload key={runNumber} address={`/courses/${course}/imports/${id}`} initial={{ working }}>
          {drop('Cancel')}
        </LiveUpload>
      )}
      {reading && hidden && (
        <Empty title="Names are hidden" text="A preview names students. Switch off “Hide names” to see it.">
          {drop('Discard')}
        </Empty>
      )}
      {reading && !hidden && (
        <>
          {reading.refusal && (
            <Notice tone={isRefused ? 'bad' : 'warn'}>
              <p className="min-w-0">
                {reading.refusal} {isRefused && 'Nothing was stored.'}
              </p>
              {isRefused && drop('Choose other files')}
            </Notice>
          )}
          {reading.preview && <Totals preview={reading.preview} />}
          {!isRefused && (
            <ReplyForm
              key={runNumber}
              courseId={course}
              id={id}
              prompts={reading.asks}
              previewed={Boolean(reading.preview)}
            >
              {drop('Discard')}
            </ReplyForm>
          )}
          {reading.preview && <Details preview={reading.preview} />}
        </>
      )}
    </>
  );
}
