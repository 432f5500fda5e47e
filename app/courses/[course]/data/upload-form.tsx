'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { Link } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/notice';
import { useAction, type Outcome } from '@/app/_ui/use-action';
import { sizeRefusal } from '@/app/courses/[course]/imports/limit';

export function UploadForm({ courseId }: { courseId: string }) {
  const router = useRouter();
  const { run, pending, error } = useAction();
  const [files, setFiles] = useState<File[]>([]);
  const [result, setResult] = useState<'added' | 'nothing new'>();

  async function upload(): Promise<Outcome> {
    const tooLarge = sizeRefusal(files.reduce((sum, { size }) => sum + size, 0));
    if (tooLarge) return { error: tooLarge };
    const body = new FormData();
    for (const file of files) body.append('files', file);
    const response = await fetch(`/courses/${courseId}/imports`, { method: 'POST', body });
    const reply = (await response.json()) as { error?: string; run?: number | null };
    // After a refusal too: a browser cannot read a chosen file again once it has been corrected.
    setFiles([]);
    if (reply.error) return { error: `${reply.error} Nothing was stored.` };
    setResult(reply.run === null ? 'nothing new' : 'added');
    router.refresh();
    return {};
  }

  function choose(input: HTMLInputElement) {
    const chosen = [...(input.files ?? [])];
    setFiles([...files.filter(({ name }) => !chosen.some((file) => file.name === name)), ...chosen]);
    input.value = '';
  }

  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        setResult(undefined);
        run(upload);
      }}
    >
      <label className="relative flex flex-col items-center gap-1 rounded-lg border border-dashed border-edge px-4 py-8 text-center outline-accent hover:bg-wash has-focus-visible:outline-2">
        <span className="font-medium">Choose files, or drop them here</span>
        <span className="text-soft">Several at once, in any order and under any names</span>
        <input
          type="file"
          multiple
          disabled={pending}
          onChange={(event) => choose(event.target)}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
        />
      </label>
      {files.length > 0 && (
        <ul aria-label="Chosen files" className="flex flex-col gap-1">
          {files.map((file) => (
            <li key={file.name} className="flex items-center justify-between gap-3">
              <span className="truncate">{file.name}</span>
              <button
                type="button"
                aria-label={`Remove ${file.name}`}
                disabled={pending}
                onClick={() => setFiles(files.filter((other) => other !== file))}
                className="button button-small"
              >
                Remove
              </button>
            </li>
          ))}
        </ul>
      )}
      <button className="button button-primary self-start" disabled={pending || files.length === 0}>
        {pending ? 'Reading…' : 'Upload'}
      </button>
      {error && (
        <Notice tone="bad">
          <p className="min-w-0">{error}</p>
        </Notice>
      )}
      {result === 'nothing new' && <Notice tone="warn">These files add nothing to the course.</Notice>}
      {result === 'added' && (
        <Notice tone="good">
          Added to the course.
          <Link href={`/courses/${courseId}/clusters`} className="button button-small">
            See the clusters
          </Link>
        </Notice>
      )}
    </form>
  );
}
