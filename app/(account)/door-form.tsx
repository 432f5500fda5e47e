'use client';

import type { ReactNode } from 'react';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { STACKED } from '@/app/_ui/forms/fields';
import type { ActionOutcome } from '@/app/_ui/forms/use-action';

interface Props {
  action: (form: FormData) => Promise<ActionOutcome>;
  submit: string;
  children?: ReactNode;
}

/** Signs in or out, then does a full page load, so that the browser keeps nothing that the last user saw. */
export function DoorForm({ action, submit, children }: Props) {
  async function pass(form: FormData): Promise<ActionOutcome> {
    const { next, error } = await action(form);
    if (next) location.replace(next);
    return { error };
  }
  return (
    <ActionForm action={pass} submit={submit} className={STACKED}>
      {children}
    </ActionForm>
  );
}
