'use client';

import { whole } from '@/app/_ui/format';
import { DecisionButton, KeyButton } from '@/app/courses/[course]/_workbench/buttons';
import { PickerButton } from '@/app/courses/[course]/_workbench/picker';
import { useSelection } from './selection';

/** What can be done with the ticked members. */
export function BulkBar({ named }: { named: boolean }) {
  const { cluster, members, picked: options, pick } = useSelection();
  const each = { disabled: options.length === 0, onDone: () => pick([]) };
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

/** Moves the focus between the members' boxes, which the space bar then ticks. */
function step(by: number): void {
  const boxes = [...document.querySelectorAll<HTMLElement>('[data-member]')];
  const at = boxes.findIndex((box) => box === document.activeElement);
  boxes.at(at < 0 ? 0 : (at + by) % boxes.length)?.focus();
}
