import { LineChart, type Series } from '@/app/_charts/line-chart';
import { chartFile } from '@/app/_server/download';
import { comparisonStamp } from '@/app/courses/[course]/research/describe';
import type { ComparisonReport } from '@/lib/data/research/comparison';
import type { Bin, Evaluation } from '@/lib/data/research/evaluation';
import { MODELS } from '@/lib/data/research/models';
import type { ComparisonView } from './load';

/** A mean of fewer responses is mostly noise. */
const FEWEST_RESPONSES = 20;

interface Props {
  view: ComparisonView;
  report: ComparisonReport;
  evaluations: Evaluation[];
}

/** The calibration plot and learning curve of evaluations that share their setup and task. */
export function Curves({ view, report, evaluations }: Props) {
  const [first] = evaluations;
  const saved = (name: string) =>
    chartFile(
      view.course,
      `${name}-${first.setup}-${first.task}`,
      comparisonStamp(view.run.settings, report),
    );
  const pointsOf = (bins: Bin[], point: (bin: Bin, i: number) => Series['points'][number]) =>
    bins.flatMap((bin, i) => (bin.responses < FEWEST_RESPONSES ? [] : [point(bin, i)]));
  const each = (points: (evaluation: Evaluation) => Series['points']) =>
    evaluations.map((evaluation) => ({ label: MODELS[evaluation.model].title, points: points(evaluation) }));

  const forecasts = each(({ calibration }) => pointsOf(calibration, (bin) => [bin.predicted, bin.observed]));
  const diagonal = [0, 1].map((end): [number, number] => [end, end]);
  const observed = pointsOf(first.learningCurve, (bin, i) => [i + 1, bin.observed]);
  return (
    <div className="grid grid-cols-1 gap-x-8 gap-y-4 lg:grid-cols-2">
      <LineChart
        title="Calibration"
        axes={[
          first.task === 'option'
            ? 'Probability given to the likeliest option'
            : 'Probability of a correct answer',
          'How often it came true',
        ]}
        series={[{ label: 'Perfect', reference: true, points: diagonal }, ...forecasts]}
        saved={saved('calibration')}
      />
      <LineChart
        title="Learning curve"
        axes={['A student’s first, second… question in a subject', 'Share correct']}
        counts
        series={[
          { label: 'Observed', reference: true, points: observed },
          ...each(({ learningCurve }) => pointsOf(learningCurve, (bin, i) => [i + 1, bin.predicted])),
        ]}
        saved={saved('learning-curve')}
      />
    </div>
  );
}
