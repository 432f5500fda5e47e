import type { CourseView } from '@/app/_server/load';
import { Badge } from '@/app/_ui/badge';
import { colourOf } from '@/app/_ui/cluster-title';
import { Meter } from '@/app/_ui/meter';
import { DecisionButton } from '@/app/courses/[course]/decision-button';
import { MoveButton } from '@/app/courses/[course]/move-button';
import { CardRow, OptionCard } from '@/app/courses/[course]/option-card';
import { Suggestions } from '@/app/courses/[course]/suggestions';
import { placeOf } from '@/lib/db/bank';
import { isLabelled, type ShownCluster, type ShownMember } from '@/lib/db/overlay';

export function Member({
  view,
  cluster,
  member,
}: {
  view: CourseView;
  cluster: ShownCluster;
  member: ShownMember;
}) {
  const { id: courseId, may } = view.course;
  const { number, name } = cluster;
  const options = [placeOf(view.data, member.option)];
  const labelled = isLabelled(member);
  const note = (
    <span className="flex items-center gap-2">
      {member.confidence !== undefined && <Meter share={member.confidence} label="confidence" />}
      {labelled && <Badge tone="plain">{name === null ? 'Moved in' : 'Labelled'}</Badge>}
      {!labelled && name !== null && <Badge tone="tentative">Proposed</Badge>}
    </span>
  );

  return (
    <OptionCard view={view} option={member.option} colour={colourOf(number)} note={note}>
      {may.label && (
        <CardRow>
          {!labelled && name !== null && (
            <DecisionButton courseId={courseId} decision={{ kind: 'accept', to: number, options }}>
              Accept
            </DecisionButton>
          )}
          <DecisionButton courseId={courseId} decision={{ kind: 'reject', from: number, options }}>
            Move out
          </DecisionButton>
          <MoveButton courseId={courseId} from={number} options={options} label="Move to" />
          <DecisionButton courseId={courseId} decision={{ kind: 'mark-unnameable', options }}>
            No nameable error
          </DecisionButton>
        </CardRow>
      )}
      {!labelled && <Suggestions view={view} option={member.option} except={number} />}
    </OptionCard>
  );
}
