// @vitest-environment jsdom
import '@testing-library/jest-dom/vitest';
import { cleanup, render, screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { AppRouterContext } from 'next/dist/shared/lib/app-router-context.shared-runtime';
import { renderToStaticMarkup } from 'react-dom/server';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { LossCurve } from '@/app/_charts/loss-curve';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { Pager, paginate } from '@/app/_ui/pager';
import { RichText } from '@/app/_ui/rich-text/rich-text';
import { EvidencePanel } from '@/app/courses/[course]/clusters/[number]/evidence';
import { ScoreTable } from '@/app/courses/[course]/runs/[number]/score-table';
import { bankOf } from '@/lib/data/dataset';

afterEach(cleanup);

describe('RichText', () => {
  const shown = (text) => render(<RichText text={text} />).container;

  test('typesets both kinds of maths', () => {
    const text = shown('Is \\( \\frac{1}{2} \\) equal to\n\\[\n0.5\n\\]?');
    expect([text.querySelectorAll('.katex').length, text.querySelectorAll('.katex-display').length]).toEqual([
      2, 1,
    ]);
    expect(text).toHaveTextContent(/^Is .* equal to .*\?$/);
  });

  test.each(['\\( \\frac{1 \\)', '\\( never closed', '<img src=x> & <b>bold</b>', '£5 or $5 or $6'])(
    'shows %s as written',
    (text) => expect(shown(text).textContent).toBe(text),
  );

  test('makes no link and fetches no image', () => {
    const text = shown(
      '![A square](/a.png) \\( \\href{/b}{c} \\includegraphics{/d.png} \\text{<img src=e>} \\)',
    );
    expect(text.querySelector('a, img, [href]')).toBeNull();
    expect(text).toHaveTextContent('[Image: A square]');
  });

  test('typesets blanks, and the maths in an image’s description', () => {
    const text = shown('\\( 2 + ____ \\) ![A sign: \\[ x^2 \\]]()');
    expect(text.querySelectorAll('.katex')).toHaveLength(2);
    expect(text).toHaveTextContent(/\[Image: A sign: .*\]$/);
  });

  test('describes an image whose description has brackets', () => {
    expect(shown('![A triangle [not to scale]]()')).toHaveTextContent(
      /^\[Image: A triangle \[not to scale\]\]$/,
    );
  });

  test('keeps a per cent sign in maths, and what follows it', () => {
    const html = (text) => shown(text).querySelector('.katex-html').textContent;
    expect(['\\(5%+3\\)', '\\(5\\%+3\\)', '\\(5\\\\%+3\\)'].map(html)).toEqual(Array(3).fill('5%+3'));
  });

  test.each([
    ['a product with a factorial', '3![x + 1](x - 1)'],
    ['a raised box', '\\(\\raisebox{-500em}{x}\\)'],
    ['a link, whose words KaTeX would drop', '\\(\\href{/a}{x + 1}\\)'],
    ['a message to the log', '\\(\\message{x}\\)'],
    ['macros', `\\(\\def\\a{${'x+'.repeat(200)}}${'\\a'.repeat(290)}\\)`],
    ['ten million columns', '\\(\\begin{alignedat}{9999999}a&b\\end{alignedat}\\)'],
    ['the same under a spelt-out name', '\\(\\begin{aligned\\relax at}{99}a&b\\end{alignedat}\\)'],
    ['a very long formula', `\\(${'x+'.repeat(9000)}\\)`],
    ['a table of empty cells', `\\begin{tabular}${'&'.repeat(3000)}\\end{tabular}`],
    // At this length, a search from every opener would outlast the test.
    ...['![](', '![', '\\(', '\\[', '\\begin{tabular}'].map((opener) => [opener, opener.repeat(200_000)]),
  ])('shows as written: %s', (_, text) => {
    expect(shown(text).firstChild.innerHTML).toBe(text.replaceAll('&', '&amp;'));
  });

  test.each(['\\(x\\)', `\\(${'\\sqrt2'.repeat(60)}\\)`, '![]()', '\\begin{tabular}a&b\\end{tabular}'])(
    'makes a bounded page of any number of %#, and shows the rest as written',
    (piece) => {
      const text = piece.repeat(20_000 / piece.length);
      const html = renderToStaticMarkup(<RichText text={text} />);
      expect(html.length).toBeLessThan(150_000);
      expect(html.endsWith(`${piece.replace('&', '&amp;')}</span>`)).toBe(true);
    },
  );

  test('lays out a LaTeX table, also where a row ends only in a rule', () => {
    shown(String.raw`\begin{tabular}{|c|p{2cm}|} \hline \multicolumn{2}{|c|}{ Pets \& owners } \\
      \hline Cats & \( \begin{array}{cc} 1 & 2 \\ 3 & 4 \end{array} \)
      \hline Dogs & \\ \hline \end{tabular}`);
    const rows = screen.getAllByRole('row').map((row) => [...row.children]);
    expect(rows.map((cells) => cells.length)).toEqual([1, 2, 2]);
    expect(rows.map(([first]) => first.textContent)).toEqual(['Pets & owners', 'Cats', 'Dogs']);
    expect(rows[0][0].style.gridColumn).toBe('span 2');
    expect(rows[1][1].querySelector('.katex')).not.toBeNull();
  });
});

describe('Evidence', () => {
  const options = [{ name: 'A' }, { name: 'B' }, { name: 'C' }];
  const bank = bankOf(['12', '31'].map((id) => ({ id, options, key: 1, subjects: [] })));
  const coSelections = [{ first: 2, second: 3, choosers: 84, share: 0.51, baseline: 0.14 }];
  const members = [{ option: 2 }, { option: 3 }];
  const shown = (cluster, { responses = 900, method = 'default' } = {}) =>
    render(
      <EvidencePanel
        bank={bank}
        cluster={{ coSelections, members, status: 'suggested', ...cluster }}
        report={{ data: { responses }, settings: { method } }}
      />,
    ).container;

  test('explains a supported cluster in counts', () => {
    expect(shown({ status: 'supported', support: { students: 200 } })).toHaveTextContent(
      /Among 200 students set aside.*Of 84 students who chose 12 C, 51% chose 31 A; 14% of other students of the same ability did\./,
    );
  });

  test.each([
    ['Roughly 1,200 more students would settle it', { support: { students: 40, moreStudents: 1200 } }],
    ['more students may never settle it', { support: { students: 40 } }],
    ['no telling how many more', { support: { students: 0 } }],
    ['within one question', { support: { students: 0 }, members: [{ option: 0 }, { option: 2 }] }],
    ['too few students', {}],
    ['the run had none', {}, { responses: 0 }],
    ['the paper’s method makes no test', {}, { method: 'paper' }],
    ['No run has tested', { status: 'untested' }],
  ])('says of a cluster that is not supported: %s', (words, cluster, run = {}) => {
    expect(shown(cluster, run)).toHaveTextContent(words);
  });
});

test('scores say their basis, whether a lead is clear, and when they are flattered', () => {
  const baseline = {
    name: 'one cluster per subject',
    ari: 0.3,
    fowlkesMallows: 0.4,
    difference: { ari: 0.1, low: -0.02, high: 0.2 },
  };
  const scores = {
    basis: 'unguided',
    ari: 0.4,
    fowlkesMallows: 0.5,
    labelledOptions: 20,
    baselines: [baseline],
  };
  const { container, rerender } = render(<ScoreTable scores={scores} derivedLabels={0} />);
  expect(container).toHaveTextContent('made without the course’s labels');
  expect(screen.getByRole('row', { name: /per subject/ })).toHaveTextContent(
    '0.100 (−0.020 to 0.200) no clear difference',
  );
  expect(container).toHaveTextContent(/flatter even an unguided score. None was accepted/);
  rerender(<ScoreTable scores={{ ...scores, basis: 'reference' }} derivedLabels={5} />);
  expect(container).toHaveTextContent(/used only for scoring.*5 such labels, so do not report/);
});

test.each([1, 3])('a loss curve of %i epochs is drawn, with a table behind it', (epochs) => {
  const losses = Array.from({ length: epochs }, (_, i) => ({
    epoch: i + 1,
    training: 1,
    validation: 1 - i / 10,
  }));
  render(<LossCurve losses={losses} bestEpoch={epochs} />);
  expect(screen.getByRole('img').innerHTML).not.toContain('NaN');
  expect(within(screen.getByRole('table')).getAllByRole('row')).toHaveLength(2 * epochs + 1);
});

test('a page past the end is the last, and its links keep the search', () => {
  const page = paginate([1, 2, 3, 4, 5], { page: '9', q: 'a&b' }, 2);
  render(<Pager page={page} />);
  expect(page.items).toEqual([5]);
  expect(screen.getByRole('link', { name: 'Previous' })).toHaveAttribute('href', '?page=2&q=a%26b');
  expect(screen.queryByRole('link', { name: 'Next' })).toBeNull();
});

test('a form that is refused or gets no answer says so and keeps what was typed', async () => {
  const action = vi
    .fn()
    .mockResolvedValueOnce({ error: 'Taken.' })
    .mockRejectedValueOnce(new Error('offline'));
  render(
    <AppRouterContext value={{}}>
      <ActionForm action={action} submit="Save" className="">
        <input name="name" />
      </ActionForm>
    </AppRouterContext>,
  );
  await userEvent.type(screen.getByRole('textbox'), 'Adds tops{Enter}');
  expect(await screen.findByRole('alert')).toHaveTextContent('Taken.');
  await userEvent.click(screen.getByRole('button'));
  expect(await screen.findByText(/did not go through/)).toBeVisible();
  expect(action.mock.calls[1][0].get('name')).toBe('Adds tops');
});
