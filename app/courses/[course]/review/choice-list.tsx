'use client';

import type { ReactNode } from 'react';
import { idOf, optionsIn, useBench } from '@/app/courses/[course]/_workbench/bench';
import { DecisionButton } from '@/app/courses/[course]/_workbench/buttons';
import type { Place } from '@/lib/store/course/bank';

interface Props {
  place: Place;
  /** Describes the option, for messages. */
  about: string;
  choices: { number: number; title: string; link: ReactNode; details: ReactNode }[];
}

/** A rejected suggestion disappears at once, and those below it take over its shortcut keys. */
export function ChoiceList({ place, about, choices }: Props) {
  const { pending } = useBench();
  const isRejected = (number: number) =>
    optionsIn(pending.filter((each) => each.kind === 'reject' && each.from === number)).has(idOf(place));
  const left = choices.filter(({ number }) => !isRejected(number));
  const options = [place];
  if (left.length === 0) {
    return (
      <p role="status" data-refuses-keys className="card px-6 py-12 text-center text-soft">
        Looking for other suggestions…
      </p>
    );
  }
  return (
    <ol aria-label="Suggestions" className="flex flex-col gap-2">
      {left.map(({ number, title, link, details }, i) => (
        <li key={number} className="card flex flex-col gap-1.5 px-4 py-3">
          <div className="flex items-start gap-2">
            <span className="flex min-w-0 flex-1 pt-1 font-medium">{link}</span>
            <DecisionButton
              shortcut={String(i + 1)}
              aria-label={`Accept: ${title}`}
              about={about}
              decision={{ kind: 'accept', to: number, options }}
            >
              Accept
            </DecisionButton>
            <DecisionButton
              shortcut={'qwe'[i]}
              aria-label={`Reject: ${title}`}
              about={about}
              decision={{ kind: 'reject', from: number, options }}
            >
              Reject
            </DecisionButton>
          </div>
          {details}
        </li>
      ))}
    </ol>
  );
}
