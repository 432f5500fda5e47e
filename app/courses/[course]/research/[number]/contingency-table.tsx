import { sum } from 'd3-array';
import type { Contingency } from '@/lib/data/research/comparison';

export function ContingencyTable({ table: { labels, clusters, counts } }: { table: Contingency }) {
  return (
    <div tabIndex={0} className="-mx-4 overflow-x-auto">
      <table className="heat-map">
        <thead className="text-soft">
          <tr>
            <th>Label, and cluster</th>
            {[...clusters, 'Other', 'None'].map((cluster) => (
              <th key={cluster} className="min-w-6">
                {cluster}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map((label, row) => {
            const size = sum(counts[row]);
            return (
              <tr key={label}>
                <th scope="row" title={label} className="max-w-40 truncate sm:max-w-80">
                  {label}
                </th>
                {counts[row].map((options, column) => (
                  <td
                    key={column}
                    className="h-6 text-ink"
                    style={{
                      background: `color-mix(in oklab, var(--color-accent) ${Math.round((45 * options) / size)}%, var(--color-wash))`,
                    }}
                  >
                    {options || ''}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
