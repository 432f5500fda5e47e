import { group } from 'd3-array';
import { Panel } from '@/app/_ui/forms/fields';
import { Link } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/notice';
import { trialName, trialTitle, type ComparisonReport } from '@/lib/data/research/comparison';
import { evaluateCommand } from '@/lib/formats/writers/commands';
import { resultTables, type ResultTable } from '@/lib/formats/writers/result-tables';
import { Curves } from './curves';
import { ResultFigure } from './figure';
import type { ComparisonView } from './load';
import { Reproduce } from './reproduce';

export function Models({ view, report }: { view: ComparisonView; report: ComparisonReport }) {
  const { evaluations } = report;
  const warned = evaluations.filter(({ warnings }) => warnings.length > 0);
  const alike = group(evaluations, ({ setup, task }) =>
    [task === 'option' ? 'Options' : 'Correctness', setup.toUpperCase()].join(' in the '),
  );
  return (
    <>
      {resultTables(evaluations).map((table) => (
        <Results key={table.title} table={table} address={view.address} />
      ))}
      {warned.length > 0 && (
        <Notice tone="warn">
          <p>
            Some fits have warnings:{' '}
            {warned.map((evaluation) => (
              <Link
                key={trialName(evaluation)}
                href={`${view.address}/${trialName(evaluation)}`}
                className="link mr-2"
              >
                {trialTitle(evaluation)}
              </Link>
            ))}
          </p>
        </Notice>
      )}
      {[...alike].map(([title, group]) => (
        <Panel key={title} title={`${title} setup`}>
          <Curves view={view} report={report} evaluations={group} />
        </Panel>
      ))}
      <Reproduce
        view={view}
        report={report}
        commands={(files) => evaluations.map((each) => evaluateCommand(each, files))}
      />
    </>
  );
}

function Results({ table: { title, columns, rows }, address }: { table: ResultTable; address: string }) {
  return (
    <section aria-label={title} className="card">
      <div className="px-4 pt-4">
        <h2>{title}</h2>
        <p className="mt-1 text-soft">
          Means and standard deviations over folds, with each setup’s best in bold. CF holds out responses,
          and KT whole students. A figure leads to its folds, predictions and embeddings.
        </p>
      </div>
      <div className="overflow-x-auto">
        <table className="figures">
          <thead>
            <tr>
              <th className="align-bottom">Setup</th>
              <th className="align-bottom">Model</th>
              {columns.map(({ group, title }) => (
                <th key={group + title} className="text-right">
                  <span className="block font-medium text-ink">{group}</span> {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ setup, model, cells }, row) => (
              <tr key={setup + model} className={setup === rows[row - 1]?.setup ? undefined : 'border-edge'}>
                <td className="text-soft">{setup}</td>
                <th scope="row" className="whitespace-nowrap">
                  {model}
                </th>
                {cells.map((cell, column) => (
                  <td key={column} className={`text-right ${cell?.best ? 'font-bold' : ''}`}>
                    {cell ? (
                      <Link href={`${address}/${trialName(cell.trial)}`} className="hover:underline">
                        <ResultFigure mean={cell.mean} deviation={cell.deviation} />
                      </Link>
                    ) : (
                      <ResultFigure />
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
