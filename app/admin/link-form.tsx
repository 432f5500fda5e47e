'use client';

import { useState, type ReactNode } from 'react';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { STACKED } from '@/app/_ui/forms/fields';
import type { ActionOutcome } from '@/app/_ui/forms/use-action';
import { LOCAL_HOST } from '@/lib/runtime/local-host';

interface Props {
  action: (form: FormData) => Promise<ActionOutcome & { link?: string }>;
  submit: string;
  days: number;
  children?: ReactNode;
}

/** A form that, once sent, shows a one-time link to pass on. */
export function LinkForm({ action, submit, days, children }: Props) {
  const [made, setMade] = useState<{ link: string; name?: string; copied?: boolean }>();
  async function send(form: FormData): Promise<ActionOutcome> {
    const { link, ...outcome } = await action(form);
    if (link) setMade({ link, name: form.get('name') as string | undefined });
    return outcome;
  }
  return (
    <>
      <ActionForm key={made?.link} action={send} submit={submit} className={STACKED}>
        {children}
      </ActionForm>
      {made && (
        <div role="status" className="flex flex-col gap-2 rounded-lg border border-good/30 bg-good/8 p-3">
          <p>
            Send this link to {made.name ?? 'them'} yourself. It works once, within {days} days, and is not
            shown again.
          </p>
          {LOCAL_HOST.test(new URL(made.link).host) && (
            <p>
              <strong>It opens only on this computer.</strong> For people to use Misstep from their own, it
              must be started with an address that they can reach, in MISSTEP_URL. The manual’s “Running
              Misstep” says how.
            </p>
          )}
          <div className="flex gap-2">
            <input
              readOnly
              aria-label="The link"
              value={made.link}
              onFocus={(event) => event.target.select()}
              className="field flex-1"
            />
            {isSecureContext && (
              <button
                className="button"
                onClick={() =>
                  void navigator.clipboard.writeText(made.link).then(() => setMade({ ...made, copied: true }))
                }
              >
                {made.copied ? 'Copied' : 'Copy'}
              </button>
            )}
          </div>
        </div>
      )}
    </>
  );
}
