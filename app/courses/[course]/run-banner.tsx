import { loadCourse, loadRuns } from '@/app/_server/load';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { Notice } from '@/app/_ui/notice';
import { ACTIVE } from '@/lib/store/runs/runs';
import { runAgain } from './actions';
import { LiveRun } from './live-run';

/** On every page of a course: the run in progress, or why its clusters should not be relied on. */
export async function RunBanner({ courseId, mayRun }: { courseId: string; mayRun: boolean }) {
  const runs = await loadRuns(courseId);
  const active = runs.findLast(({ status }) => ACTIVE.includes(status));
  const shown = runs.find(({ status }) => status === 'finished');
  const failed = runs.at(0)?.status === 'failed' ? runs[0] : undefined;
  const again = mayRun && !active && (
    <ActionButton action={runAgain.bind(null, courseId)}>Run again</ActionButton>
  );

  return (
    <>
      {active && (
        <LiveRun key={active.number} courseId={courseId} initial={active} mayCancel={mayRun} inBanner />
      )}
      {failed && (
        <Notice tone="bad">
          <p>
            <strong>Run {failed.number} failed.</strong> {failed.failure}
          </p>
          {again}
        </Notice>
      )}
      {shown?.outOfDate && (await loadCourse(courseId)).questions > 0 && (
        <Notice tone="warn">
          <p>
            <strong>Out of date.</strong> The data has changed since run {shown.number} found these clusters.
          </p>
          {!failed && again}
        </Notice>
      )}
    </>
  );
}
