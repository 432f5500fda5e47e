'use client';

import type { ComponentProps } from 'react';
import { ActionButton } from '@/app/_ui/action-button';
import type { Decision } from '@/lib/db/decide';
import { saveDecision } from './actions';

type Props = ComponentProps<'button'> & { courseId: string; decision: Decision };

export function DecisionButton({ courseId, decision, ...button }: Props) {
  return <ActionButton action={() => saveDecision(courseId, decision)} {...button} />;
}
