/** The tables of the two papers for any set of evaluations, as pages show them and as LaTeX. */
import { group } from 'd3-array';
import {
  FIGURE_TITLES,
  type Evaluation,
  type PredictionScores,
  type Trial,
} from '@/lib/data/research/evaluation';
import { MODELS, type Task } from '@/lib/data/research/models';

export interface ResultTable {
  title: string;
  columns: { group: string; title: string }[];
  rows: { setup: string; model: string; cells: (Figure | undefined)[] }[];
}

export interface Figure {
  mean: number;
  deviation?: number;
  /** Whether it is the best figure of its column and setup. */
  best: boolean;
  trial: Trial;
}

type Column = [Task, keyof PredictionScores];

const PAPER: Column[] = [
  ['option', 'accuracy'],
  ['option', 'macroF1'],
  ['option', 'logLoss'],
  ['correctness', 'accuracy'],
  ['correctness', 'auc'],
  ['correctness', 'logLoss'],
];
const POSTER = (['auc', 'accuracy', 'logLoss', 'calibrationError'] as const).map((score): Column => [
  'correctness',
  score,
]);
const LOWER_IS_BETTER = new Set(['logLoss', 'calibrationError']);
const TASK_TITLES = { option: 'Option', correctness: 'Correctness' };

export function resultTables(evaluations: readonly Evaluation[]): ResultTable[] {
  const isPosters = ({ model }: Trial) => MODELS[model].source === 'poster';
  const tables = [];
  if (!evaluations.every(isPosters)) {
    const shown = evaluations.filter((each) => !isPosters(each));
    tables.push(table('Option Tracing, as in the paper’s Table 1', shown, PAPER));
  }
  if (evaluations.some(isPosters)) {
    const shown = evaluations.filter(({ setup, task }) => setup === 'kt' && task === 'correctness');
    tables.push(table('Knowledge tracing, as in the BKT comparison', shown, POSTER));
  }
  return tables;
}

function table(title: string, evaluations: Evaluation[], all: Column[]): ResultTable {
  const columns = all.filter(([task]) => evaluations.some((each) => each.task === task));
  const inOrder = evaluations.toSorted((a, b) => a.setup.localeCompare(b.setup));
  const rows = [...group(inOrder, ({ setup, model }) => `${setup} ${model}`).values()].map((own) => ({
    setup: own[0].setup.toUpperCase(),
    model: MODELS[own[0].model].title,
    cells: columns.map(([task, score]) => {
      const trial = own.find((each) => each.task === task);
      const mean = trial?.[score];
      if (!trial || mean === undefined) return undefined;
      const rivals = evaluations.flatMap((each) =>
        each.task === task && each.setup === trial.setup ? (each[score] ?? []) : [],
      );
      const best =
        rivals.length > 1 && mean === (LOWER_IS_BETTER.has(score) ? Math.min : Math.max)(...rivals);
      return { mean, deviation: trial.deviation[score], best, trial };
    }),
  }));
  const titles = columns.map(([task, score]) => ({ group: TASK_TITLES[task], title: FIGURE_TITLES[score] }));
  return { title, columns: titles, rows };
}

/** It needs the booktabs package. `record` goes above it as comments, and `caveat` in each caption. */
export function latexOf(
  tables: readonly ResultTable[],
  record: Record<string, string | number>,
  caveat = '',
): string {
  const comments = Object.entries(record).map(([name, value]) => `% ${name}: ${value}`.replace(/\s+/g, ' '));
  const bodies = tables.map(({ title, columns, rows }) => {
    const line = (cells: string[]) => `    ${cells.join(' & ')} \\\\`;
    const groups = [...group(columns, ({ group }) => group)];
    return [
      '\\begin{table}',
      '  \\centering\\small',
      `  \\caption{${title.replace('’', "'")}. Mean and standard deviation over folds; the best of each setup is bold.${caveat && ` ${caveat}`}}`,
      `  \\begin{tabular}{ll${'r'.repeat(columns.length)}}`,
      '    \\toprule',
      line(['', '', ...groups.map(([group, { length }]) => `\\multicolumn{${length}}{c}{${group}}`)]),
      line(['Setup', 'Model', ...columns.map((column) => column.title)]),
      ...rows.flatMap(({ setup, model, cells }, i) => [
        ...(setup === rows[i - 1]?.setup ? [] : ['    \\midrule']),
        line([setup, model, ...cells.map(latexFigure)]),
      ]),
      '    \\bottomrule',
      '  \\end{tabular}',
      '\\end{table}',
    ].join('\n');
  });
  return `${[comments.join('\n'), ...bodies].join('\n\n')}\n`;
}

function latexFigure(figure?: Figure): string {
  if (!figure) return '--';
  const mean = figure.best ? `\\mathbf{${figure.mean.toFixed(4)}}` : figure.mean.toFixed(4);
  return `$${mean}${figure.deviation === undefined ? '' : ` \\pm ${figure.deviation.toFixed(4)}`}$`;
}
