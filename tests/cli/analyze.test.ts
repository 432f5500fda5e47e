import { beforeAll, describe, expect, test } from 'vitest';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { locate, wrongOptions } from '@/lib/data/dataset';
import { labelsCsv, questionsCsv, responsesCsv } from '@/lib/formats/writers/write';
import { workplace } from './helpers';

const { data, labels } = simulate({ students: 300, questions: 20, subjects: 2, errorsPerSubject: 3 });
const FORMULA = '=1+1';
const given = labels
  .filter(({ misconception }) => misconception === labels[0].misconception)
  .slice(0, 3)
  .map(({ option }) => ({ option, misconception: FORMULA }));

const here = workplace({
  'r.csv': [...responsesCsv(data)].join(''),
  'q.csv': questionsCsv(data),
  'all.csv': labelsCsv(data, labels),
  'given.csv': labelsCsv(data, given),
  'other.csv': 'question,option,misconception\nZ1,A,x\n',
  'one.csv': 'student,question,option\nAda,Q1,A\nAda,Q2,\nAda,Q1,A\n',
  'marks.csv': 'student,question,correct\ns,Q1,1\n',
  'bad.csv': 'student,question,option,timestamp\ns,Q1,A,yesterday\n',
  'kept/clusters.csv': labelsCsv(data, given),
});

const TABLES = ['clusters.csv', 'suggestions.csv', 'diagnoses.csv'];
const tables = (folder) => TABLES.map((name) => here.text(`${folder}/${name}`));
const metrics = (folder) => JSON.parse(here.text(`${folder}/metrics.json`));
const nameOf = (number) => `${locate(data, number).question.id} ${locate(data, number).option.name}`;
const optionOf = ({ question, option }) => `${question} ${option}`;

describe('without labels', () => {
  let printed;
  beforeAll(async () => {
    printed = await here.succeed('analyze r.csv q.csv --out plain');
  });

  test('writes four files, keeps standard output empty, and needs no database', () => {
    expect(here.list('plain')).toEqual([...TABLES, 'metrics.json'].sort());
    expect(tables('plain').map((table) => table.split('\n')[0])).toEqual([
      'question,option,cluster,status,confidence',
      'question,option,rank,misconception,probability',
      'student,misconception,probability,picked,chances',
    ]);
    expect(here.rows('plain/clusters.csv').map(optionOf)).toEqual(wrongOptions(data).map(nameOf));
    expect(metrics('plain')).toMatchObject({ clustering: null, seed: 1, settings: { method: 'default' } });
    expect(printed).toMatchObject({
      stdout: '',
      stderr: expect.stringMatching(/\d+% .*Found \d+ clusters/s),
    });
    expect(here.has('data')).toBe(false);
  });

  test('--score-against scores the result and changes nothing in it', async () => {
    await here.succeed('analyze q.csv r.csv --score-against all.csv --out scored');
    expect(tables('scored')).toEqual(tables('plain'));
    const { clustering, fingerprint } = metrics('scored');
    expect(fingerprint).toBe(metrics('plain').fingerprint);
    expect(clustering).toMatchObject({ basis: 'reference', labelledOptions: labels.length });
    expect(Math.min(clustering.ari, clustering.fowlkesMallows)).toBeGreaterThan(0.4);
  });
});

describe('with labels', () => {
  const guarded = `'${FORMULA}`;
  beforeAll(() => here.succeed('analyze r.csv q.csv --labels given.csv --out guided'));

  test('labelled options stand under their name, which is written as text', () => {
    const labelled = here.rows('guided/clusters.csv').filter(({ status }) => status === 'labelled');
    expect(labelled.map((row) => [optionOf(row), row.cluster])).toEqual(
      given.map(({ option }) => [nameOf(option), guarded]),
    );
    expect(metrics('guided').clustering.basis).toBe('unguided');
  });

  test('only unlabelled options get suggestions, ranked from 1', () => {
    const rows = here.rows('guided/suggestions.csv');
    expect(new Set(rows.map(({ rank, misconception }) => `${rank} ${misconception}`))).toEqual(
      new Set([`1 ${guarded}`]),
    );
    for (const { option } of given) expect(rows.map(optionOf)).not.toContain(nameOf(option));
  });

  test("diagnoses count each student's responses to the options that back the error", () => {
    const clusters = here.rows('guided/clusters.csv');
    const diagnostic = clusters.filter(
      ({ cluster, status }) => cluster === guarded && status !== 'suggested',
    );
    const responses = here.rows('r.csv');
    const counted = data.students.map((student) => {
      const chances = responses.filter(
        (row) => row.student === student && diagnostic.some(({ question }) => question === row.question),
      );
      const picked = chances.filter((row) => diagnostic.map(optionOf).includes(optionOf(row)));
      return `${student} ${picked.length}/${chances.length}`;
    });
    const diagnoses = here.rows('guided/diagnoses.csv').filter((row) => row.misconception === guarded);
    expect(diagnoses.map(({ student, picked, chances }) => `${student} ${picked}/${chances}`)).toEqual(
      counted,
    );
  });

  test('a labels file among the others does the same as --labels', async () => {
    await here.succeed('analyze given.csv q.csv r.csv --out among');
    expect(tables('among')).toEqual(tables('guided'));
  });
});

test('--method, --k, --subject and --seed reach the method', async () => {
  here.write('subjects.csv', here.text('q.csv').replaceAll('topic 2', 'second'));
  // Few students, since the paper's network is large.
  here.write('few.csv', here.text('r.csv').split('\n').slice(0, 801).join('\n'));
  await here.succeed(
    'analyze few.csv subjects.csv --method paper --k 3 --subject second --seed 5 --out paper',
  );
  expect(metrics('paper').settings).toEqual({ method: 'paper', k: 3, subject: 'second', seed: 5 });
  const clustered = here.rows('paper/clusters.csv').filter(({ cluster }) => cluster);
  expect(new Set(clustered.map(({ cluster }) => cluster)).size).toBe(3);
  const inSubject = wrongOptions(data).filter(
    (option) => locate(data, option).question.subjects[0] === 'topic 2',
  );
  expect(clustered.map(optionOf)).toEqual(inSubject.map(nameOf));
  // These clusters are unnamed and untested, so nobody is likely to hold one.
  const probabilities = here.rows('paper/diagnoses.csv').map(({ probability }) => +probability);
  expect(Math.max(...probabilities)).toBeGreaterThan(0);
  expect(Math.max(...probabilities)).toBeLessThanOrEqual(0.6);
});

test('one student supports no cluster, and labels of another course give no score', async () => {
  const { stderr } = await here.succeed('analyze one.csv q.csv --score-against other.csv --out one');
  expect(metrics('one')).toMatchObject({ clustering: null, clusters: { supported: 0 } });
  expect(stderr).toContain('There is no score');
});

test('bad input leaves nothing behind', async () => {
  await here.refuse(
    'analyze bad.csv q.csv --out none',
    'bad.csv, row 2: timestamp "yesterday" is not a date',
  );
  expect(here.has('none')).toBe(false);
});

test.each([
  ['r.csv --out x', 'Add a questions file'],
  ['marks.csv --out x', 'only right or wrong'],
  ['r.csv q.csv --out x --subject Latin', '"Latin"'],
  ['r.csv q.csv --out x --labels q.csv', 'labels are needed here'],
  ['r.csv q.csv --out x --labels given.csv --labels all.csv', 'Give this option once'],
  ['r.csv q.csv --out x --k 0', 'whole number from 1'],
  ['r.csv q.csv --out=', 'It is empty'],
  ['r.csv q.csv --out q.csv', 'it is a file, not a folder'],
  ['r.csv q.csv kept/clusters.csv --out kept', 'would replace kept/clusters.csv'],
])('refuses %s', (line, message) => here.refuse(`analyze ${line}`, message));
