'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { send } from '@/app/_ui/forms/send';
import { useAction, type ActionOutcome } from '@/app/_ui/forms/use-action';
import { useBench } from '@/app/courses/[course]/_workbench/bench';
import { examples } from '@/lib/formats/wording';
import { count } from '@/lib/views/format';

/** Uploads the image of `question` or, if none is given, of every question that a file's name matches. */
export function ImageUpload({ label, question }: { label: string; question?: number }) {
  const router = useRouter();
  const { courseId, seen } = useBench();
  const { run, pending, alert } = useAction();
  const [report, setReport] = useState<string>();

  async function upload(files: File[]): Promise<ActionOutcome> {
    const body = new FormData();
    for (const file of files) body.append('files', file);
    const address = `/courses/${courseId}/images?seen=${seen}&question=${question ?? ''}`;
    const reply = await send<{ questions: number; unmatched: string[] }>(address, body);
    router.refresh();
    if ('error' in reply) return reply;
    const leftOut = reply.unmatched.length > 0 ? ` No question matches ${examples(reply.unmatched)}.` : '';
    if (question === undefined)
      setReport(`Stored images for ${count(reply.questions, 'question')}.${leftOut}`);
    return {};
  }

  return (
    <>
      <label
        className={`button relative outline-accent has-focus-visible:outline-2 ${question === undefined ? '' : 'button-small'}`}
      >
        {pending ? 'Uploading…' : label}
        <input
          type="file"
          accept="image/png,image/jpeg,image/gif,image/webp"
          multiple={question === undefined}
          disabled={pending}
          className="sr-only"
          onChange={({ target }) => {
            const files = [...(target.files ?? [])];
            target.value = '';
            setReport(undefined);
            if (files.length > 0) run(() => upload(files));
          }}
        />
      </label>
      {alert}
      {report && (
        <p role="status" className="basis-full font-medium">
          {report}
        </p>
      )}
    </>
  );
}
