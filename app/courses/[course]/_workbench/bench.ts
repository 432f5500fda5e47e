import { createContext, use } from 'react';
import type { ActionOutcome } from '@/app/_ui/forms/use-action';
import type { Place } from '@/lib/store/course/bank';
import type { Decision } from '@/lib/store/labelling/decide';

/** The outcome of a save, with the decision version that it produced. */
export type Saved = ActionOutcome & { version?: number };

/** A decision whose target cluster, `to`, is still to be picked. */
type DecisionWithoutTarget = { options: Place[] } & (
  { kind: 'accept' | 'blind' } | { kind: 'move'; from?: number } | { kind: 'merge'; from: number }
);

/** What the picker is open for. */
export interface Picking {
  label: string;
  decision: DecisionWithoutTarget;
  /** Describes the options, for the picker's heading and for error messages. */
  about?: string;
  /** Offers named misconceptions only. */
  named?: boolean;
  onSent?: () => void;
  /** What had been typed when the save failed, and why it did. */
  failed?: { typed: string; error: string };
}

export interface Bench {
  courseId: string;
  /** The decision version that the page was drawn with. */
  seen: number;
  /** Decisions not yet saved. Controls show their effect at once, so that the next key need not wait for a save. */
  pending: Decision[];
  /** An undo is being saved. Unlike a decision's, its effect is not known until the page is redrawn. */
  undoing: boolean;
  picking?: Picking;
  decide: (decision: Decision, about?: string) => void;
  pick: (picking: Picking) => void;
  /** Runs `action` after all pending saves, giving it `seen` advanced past this page's own changes. */
  queueSave: (seen: number, action: (seen: number) => Promise<Saved>) => Promise<Saved>;
  /** Navigates once all pending saves have ended. `onStart` may set optimistic state until then. */
  go: (address: string, onStart: () => void) => void;
}

export const BenchContext = createContext<Bench | undefined>(undefined);

export function useBench(): Bench {
  const bench = use(BenchContext);
  if (!bench) throw new Error('This control needs a Workbench around it.');
  return bench;
}

export const idOf = ({ question, position }: Place) => `${question}-${position}`;

/** The ids of the options that some decisions are about. */
export function optionsIn(decisions: Decision[]): Set<string> {
  return new Set(decisions.flatMap((decision) => ('options' in decision ? decision.options.map(idOf) : [])));
}
