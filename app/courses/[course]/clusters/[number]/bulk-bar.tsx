'use client';

import { idOf } from '@/app/courses/[course]/_workbench/bench';
import { DecisionButton, KeyButton, PickerButton } from '@/app/courses/[course]/_workbench/buttons';
import type { Place } from '@/lib/store/course/bank';
import { whole } from '@/lib/views/format';
import { useSelection } from './selection';

/** What can be done with the ticked members. */
export function BulkBar({ named }: { named: boolean }) {
  const { cluster, members, picked: options, pick } = useSelection();
  const each = { disabled: options.length === 0, onSent: () => pick([]) };
  return (
    <div
      role="toolbar"
      aria-label="Selection"
      className="sticky top-0 z-10 -my-2 flex flex-wrap items-center gap-1.5 bg-page py-2 print:hidden"
    >
      <KeyButton shortcut="k" aria-label="Previous option" onPress={() => step(-1)}>
        ↑
      </KeyButton>
      <KeyButton shortcut="j" aria-label="Next option" onPress={() => step(1)}>
        ↓
      </KeyButton>
      <KeyButton shortcut="e" onPress={() => pick(options.length > 0 ? [] : members)}>
        {options.length > 0 ? `Untick ${whole(options.length)}` : `Tick all ${whole(members.length)}`}
      </KeyButton>
      <span className="grow" />
      {named && (
        <DecisionButton shortcut="a" decision={{ kind: 'accept', to: cluster, options }} {...each}>
          Accept
        </DecisionButton>
      )}
      <DecisionButton shortcut="x" decision={{ kind: 'reject', from: cluster, options }} {...each}>
        Move out
      </DecisionButton>
      <PickerButton
        shortcut="m"
        label="Move to"
        decision={{ kind: 'move', from: cluster, options }}
        {...each}
      />
      <DecisionButton shortcut="s" decision={{ kind: 'split', from: cluster, options }} {...each}>
        Split off
      </DecisionButton>
      <DecisionButton shortcut="n" decision={{ kind: 'mark-unnameable', options }} {...each}>
        No nameable error
      </DecisionButton>
    </div>
  );
}

/** What can be done with all the members that are still shown. */
export function ClusterButtons({ named, proposed }: { named: boolean; proposed: Place[] }) {
  const { cluster, members } = useSelection();
  const shown = new Set(members.map(idOf));
  const options = proposed.filter((place) => shown.has(idOf(place)));
  return (
    <>
      {named && options.length > 1 && (
        <DecisionButton decision={{ kind: 'accept', to: cluster, options }}>
          Accept all {options.length} proposed
        </DecisionButton>
      )}
      <PickerButton
        shortcut="g"
        label="Merge into"
        named={named}
        decision={{ kind: 'merge', from: cluster, options: named ? [] : members }}
      />
    </>
  );
}

/** Moves the focus between the members' boxes, which the space bar then ticks. */
function step(by: number): void {
  const boxes = [...document.querySelectorAll<HTMLElement>('[data-member]')];
  const at = boxes.findIndex((box) => box === document.activeElement);
  boxes.at(at < 0 ? 0 : (at + by) % boxes.length)?.focus();
}
