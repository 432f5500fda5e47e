'use client';

import { send } from '@/app/_ui/forms/send';
import { useAction } from '@/app/_ui/forms/use-action';

export function UploadBackup() {
  const { run, pending, alert } = useAction();
  function upload({ target }: { target: HTMLInputElement }) {
    const file = target.files?.[0];
    if (!file) return;
    run(async () => {
      const reply = await send<{ id: string }>('/admin/backups/upload', file).finally(
        () => (target.value = ''),
      );
      return 'error' in reply ? reply : { next: `/admin/backups/${reply.id}` };
    });
  }
  return (
    <>
      <label className="button relative outline-accent has-focus-visible:outline-2">
        {pending ? 'Sending…' : 'Upload a backup'}
        <input type="file" disabled={pending} onChange={upload} className="sr-only" />
      </label>
      {alert}
    </>
  );
}
