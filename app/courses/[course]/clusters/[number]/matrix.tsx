import { colourOf } from '@/app/_ui/cluster-mark';
import { coSelectionMatrix, type MatrixCell } from '@/lib/analysis/statistics/co-selection-matrix';
import { optionTitle, type Dataset } from '@/lib/data/dataset';
import { memoByIdentity } from '@/lib/runtime/memoize';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { CourseView } from '@/lib/views/course-view';
import { whole } from '@/lib/views/format';
import { byQuestion, timesChosen } from '@/lib/views/options';

const MOST_OPTIONS = 8;
/** A share of fewer students than this is noise. */
const FEWEST_CHOOSERS = 5;

const matrixOf = memoByIdentity(({ members }: ShownCluster, data: Dataset) => {
  const chosen = timesChosen(data);
  const options = members
    .map(({ option }) => option)
    .sort((a, b) => chosen[b] - chosen[a])
    .slice(0, MOST_OPTIONS);
  return { options, cells: coSelectionMatrix(byQuestion(data), options) };
});

export function Matrix({ view: { data }, cluster }: { view: CourseView; cluster: ShownCluster }) {
  const { options, cells } = matrixOf(cluster, data);
  if (!cells.flat().some(({ choosers }) => choosers >= FEWEST_CHOOSERS)) return null;
  const names = options.map((option) => optionTitle(data, option));
  return (
    <section aria-label="Co-selection" className="card flex flex-col gap-2 p-4">
      <h2>Co-selection</h2>
      <table className="w-full table-fixed border-separate border-spacing-px text-center text-[11px]/6 tabular-nums">
        <thead>
          <tr>
            <td className="w-16" />
            {names.map((name) => (
              <th key={name} scope="col" className="align-bottom font-normal text-soft">
                <span className="inline-block max-h-16 rotate-180 truncate [writing-mode:vertical-rl]">
                  {name}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {cells.map((row, i) => (
            <tr key={i}>
              <th scope="row" title={names[i]} className="truncate pr-1 text-right font-normal text-soft">
                {names[i]}
              </th>
              {row.map((cell, j) => (
                <Cell
                  key={j}
                  {...cell}
                  first={names[i]}
                  second={names[j]}
                  colour={colourOf(cluster.number)}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="text-xs text-soft">
        Of the students who chose the row’s option, the percentage who chose the column’s. It is darker the
        further that exceeds other students’, with no allowance for ability.{' '}
        {cluster.members.length > options.length && `These are its ${options.length} most chosen options.`}
      </p>
    </section>
  );
}

function Cell({
  choosers,
  both,
  others,
  othersPicks,
  first,
  second,
  colour,
}: MatrixCell & Record<'first' | 'second' | 'colour', string>) {
  if (choosers < FEWEST_CHOOSERS) return <td className="text-soft">·</td>;
  const excess = others > 0 ? Math.max(0, both / choosers - othersPicks / others) : 0;
  return (
    <td
      title={`${whole(both)} of ${whole(choosers)} who chose ${first} chose ${second}; ${whole(othersPicks)} of ${whole(others)} others did`}
      className="rounded-xs"
      style={{ background: `color-mix(in srgb, ${colour} ${Math.round(4 + 66 * excess)}%, transparent)` }}
    >
      {Math.round((100 * both) / choosers)}
    </td>
  );
}
