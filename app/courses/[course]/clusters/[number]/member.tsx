import { Badge } from '@/app/_ui/badge';
import { colourOf } from '@/app/_ui/cluster-mark';
import { Meter } from '@/app/_ui/meter';
import { DecisionButton, PickerButton } from '@/app/courses/[course]/_workbench/buttons';
import { Suggestions } from '@/app/courses/[course]/_workbench/suggestions';
import { CardRow, OptionCard } from '@/app/courses/[course]/option-card';
import { optionTitle } from '@/lib/data/dataset';
import { isLabelled } from '@/lib/data/guidance';
import { placeOf } from '@/lib/store/course/bank';
import type { ShownCluster, ShownMember } from '@/lib/store/labelling/overlay';
import type { CourseView } from '@/lib/views/course-view';
import { Selectable } from './selection';

const LABELLED = {
  imported: 'Imported',
  chosen: 'Labelled',
  accepted: 'Accepted',
  blind: 'Labelled blind',
  anchor: '',
};

export function MemberCard({
  view,
  cluster,
  member,
}: {
  view: CourseView;
  cluster: ShownCluster;
  member: ShownMember;
}) {
  const { may } = view.course;
  const { number, name } = cluster;
  const options = [placeOf(view.data, member.option)];
  const labelled = isLabelled(member);
  const note = (
    <span className="flex items-center gap-2 pr-6">
      {member.confidence !== undefined && <Meter share={member.confidence} label="confidence" />}
      {labelled && (
        <Badge tone="plain">{name === null ? 'Moved in' : LABELLED[member.source ?? 'chosen']}</Badge>
      )}
      {!labelled && name !== null && <Badge tone="tentative">Proposed</Badge>}
    </span>
  );

  const card = (
    <OptionCard view={view} option={member.option} colour={colourOf(number)} note={note}>
      {may.label && (
        <CardRow>
          {!labelled && name !== null && (
            <DecisionButton decision={{ kind: 'accept', to: number, options }}>Accept</DecisionButton>
          )}
          <DecisionButton decision={{ kind: 'reject', from: number, options }}>Move out</DecisionButton>
          <PickerButton decision={{ kind: 'move', from: number, options }} label="Move to" />
          <DecisionButton decision={{ kind: 'mark-unnameable', options }}>No nameable error</DecisionButton>
        </CardRow>
      )}
      {!labelled && (
        <Suggestions view={view} option={member.option} except={number} confidence={member.confidence} />
      )}
    </OptionCard>
  );
  if (!may.label) return card;
  return (
    <Selectable place={options[0]} label={`Tick ${optionTitle(view.data, member.option)}`}>
      {card}
    </Selectable>
  );
}
