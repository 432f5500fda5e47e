import { ClusterLink } from '@/app/_ui/cluster-link';
import { Meter } from '@/app/_ui/meter';
import { placeOf } from '@/lib/store/course/bank';
import type { CourseView } from '@/lib/views/course-view';
import { titleOf } from '@/lib/views/format';
import { suggestionsFor } from '@/lib/views/labelling/suggestions';
import { DecisionButton } from './buttons';

interface Props {
  view: CourseView;
  option: number;
  /** The cluster whose page this is. It is not suggested. */
  except?: number;
  /** The last run's confidence that the option belongs in that cluster. */
  confidence?: number;
}

/** On a cluster's page, another misconception is shown only if it reaches this probability and half of `confidence`. */
const RIVAL = 0.1;

/** An option's suggestions in short form, for the foot of its card. */
export async function Suggestions({ view: { course, findings }, option, except, confidence = 0 }: Props) {
  const suggestions = (await suggestionsFor(findings, option)).filter(
    ({ cluster, probability }) =>
      except === undefined || (cluster.number !== except && probability >= Math.max(RIVAL, confidence / 2)),
  );
  if (suggestions.length === 0) return null;
  const options = [placeOf(findings.bank, option)];
  return (
    <div className="border-t px-4 py-2">
      <p className="text-xs text-soft">{except === undefined ? 'Suggestions' : 'Or it could be'}</p>
      <ul aria-label="Suggestions">
        {suggestions.map(({ cluster, probability }) => (
          <li key={cluster.number} className="flex flex-wrap items-center gap-x-3 gap-y-1 py-1">
            <span className="flex min-w-0 flex-1 basis-60">
              <ClusterLink courseId={course.id} cluster={cluster} />
            </span>
            <Meter share={probability} label="probability" />
            {course.may.label && (
              <span className="flex flex-wrap gap-1.5">
                <DecisionButton
                  decision={{ kind: 'accept', to: cluster.number, options }}
                  aria-label={`Accept: ${titleOf(cluster)}`}
                >
                  Accept
                </DecisionButton>
                <DecisionButton
                  decision={{ kind: 'reject', from: cluster.number, options }}
                  aria-label={`Reject: ${titleOf(cluster)}`}
                >
                  Reject
                </DecisionButton>
              </span>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
