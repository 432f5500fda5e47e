import { expect, test } from 'vitest';
import { latexOf, resultTables } from '@/lib/formats/writers/result-tables';

const evaluation = (model, setup, task, accuracy, logLoss) => ({
  ...{ model, setup, task, accuracy, logLoss },
  deviation: { accuracy: 0.01 },
});
const tables = resultTables([
  evaluation('dkt', 'kt', 'correctness', 0.5, 0.9),
  evaluation('nrm', 'cf', 'option', 0.6, 1.0),
  evaluation('ncf', 'cf', 'option', 0.7, 1.1),
  evaluation('bkt', 'kt', 'correctness', 0.4, 0.8),
]);

test('the best figure is the highest accuracy or lowest loss of its own setup and table', () => {
  const best = ({ rows, columns }) =>
    rows.flatMap(({ model, cells }) =>
      cells.flatMap((cell, i) => (cell?.best ? `${model} ${columns[i].title}` : [])),
    );
  expect(tables.map(best)).toEqual([
    ['Nominal response Log-loss', 'NCF Accuracy'],
    ['DKT Accuracy', 'BKT Log-loss'],
  ]);
});

test('in LaTeX every row has every column, and users’ text cannot leave its comment', () => {
  const latex = latexOf(tables.slice(0, 1), { settings: 'one\n\\input{secret}\rtwo' });
  expect(latex.split('\n')[0]).toBe('% settings: one \\input{secret} two');
  expect(latex).toContain('{llrrrrrr}');
  expect(latex).toContain('CF & NCF & $\\mathbf{0.7000} \\pm 0.0100$ & -- & $1.1000$ & -- & -- & -- \\\\');
});
