import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { download, stampOf } from '@/app/_server/download';
import { filesOf, joined } from '@/app/courses/[course]/research/[number]/files';
import { comparisonStamp } from '@/app/courses/[course]/research/describe';
import { shortfallOf, trialsOf } from '@/lib/data/research/comparison';
import { analyzeCommand, evaluateCommand } from '@/lib/formats/writers/commands';
import { read } from '@/lib/store/db/connection';
import { undoImport } from '@/lib/store/imports/undo';
import { comparisonFile, deleteComparisonFiles, readComparison } from '@/lib/store/runs/comparisons';
import { cancelRun, startRun } from '@/lib/store/runs/runs';
import { admin, claim, courseWith, upload, userWith } from '@/tests/store/fixture';
import { performComparison } from '@/workers/comparison';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'misstep-comparison-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const sample = (name) => fs.readFileSync(`public/samples/${name}.csv`, 'utf8');
const [header, ...rows] = sample('responses').trim().split('\n');
const SUBJECT = "Mr O'Neill's $(topic)";
const sampleCourse = () =>
  courseWith(
    // The first answer is given twice, as in a retake.
    [header, rows[0], ...rows].join('\n'),
    sample('questions').replaceAll('Order of operations', () => SUBJECT),
    sample('labels'),
  );
const models = (names, tasks = ['option']) => ({
  of: 'models',
  trials: trialsOf(names, tasks),
  protocol: { seed: 7, folds: 3, epochs: 2 },
  keepPredictions: true,
});

async function compare(courseId, settings, onProgress = () => undefined) {
  const number = await startRun(admin, courseId, settings);
  await performComparison(await claim(courseId, 'comparison'), onProgress);
  return readComparison(admin, courseId, number);
}

/** Saves a file as the browser would get it. */
async function save(courseId, run, name) {
  const pieces = comparisonFile(admin, courseId, run.number, name);
  const text = await download({}, name, pieces, stampOf(run.report, 'a, b', 7)).text();
  fs.writeFileSync(path.join(folder, name), text);
  return text;
}

function inShell(command) {
  const misstep = `misstep() { "${process.execPath}" "${path.resolve('bin/misstep.js')}" "$@"; }`;
  const { status, stderr } = spawnSync('sh', ['-c', `${misstep}; ${command}`], { cwd: folder });
  expect(status, String(stderr)).toBe(0);
  return (name) => fs.readFileSync(path.join(folder, 'results', name), 'utf8');
}

test('a baseline runs in every setup that it has a rival in', () => {
  const names = (...args) => trialsOf(...args).map(({ model, setup, task }) => `${model} ${setup} ${task}`);
  expect(names(['nrm'], ['option'])).toEqual(['nrm cf option']);
  expect(names(['nrm', 'ncf', 'bkt'], ['option', 'correctness'])).toEqual([
    ...['nrm cf option', 'ncf cf option'],
    ...['nrm cf correctness', 'nrm kt correctness', 'ncf cf correctness', 'bkt kt correctness'],
  ]);
});

test('the command that is shown gives the same figures and predictions from the downloaded files', async () => {
  const id = await sampleCourse();
  const run = await compare(id, models(['majority', 'po-bidkt-pairs']));
  const files = ['responses.csv', 'questions.csv'];
  const [responses] = await Promise.all(files.map((name) => save(id, run, name)));
  const stored = await read().import.findFirstOrThrow({ where: { courseId: id } });
  expect(run.report.data.responses).toBe(stored.responses);

  const students = await read().student.findMany({ where: { courseId: id } });
  const listed = new Set(
    responses
      .trim()
      .split('\n')
      .slice(1)
      .map((row) => row.split(',')[0]),
  );
  expect([...listed]).toEqual(students.map(({ pseudonym }) => pseudonym).sort());
  expect(responses).toMatch(
    /^student,question,option,(class,)?run_settings,run_seed,data_fingerprint,misstep_version\n/,
  );

  const evaluation = run.report.evaluations[1];
  const result = inShell(`${evaluateCommand(evaluation, files)} --out results`);
  const { fingerprint, logLoss, macroF1 } = evaluation;
  expect(JSON.parse(result('evaluation.json'))).toMatchObject({
    fingerprint,
    logLoss: expect.closeTo(logLoss, 12),
    macroF1: expect.closeTo(macroF1, 12),
  });
  for (const name of ['predictions.csv', 'embeddings.csv']) {
    const stamped = await save(id, run, `po-bidkt-pairs-cf-option-${name}`);
    expect(stamped.replace(/,(run_settings|"a, b").*/g, '')).toBe(result(name));
  }
});

test('so does each clustering’s command, although one run serves every k', async () => {
  const id = await sampleCourse();
  const settings = {
    of: 'clusterings',
    methods: ['default', 'paper'],
    ks: [null, 3],
    seeds: [1, 2],
    subject: SUBJECT,
  };
  const run = await compare(id, settings);
  const files = ['responses.csv', 'questions.csv', 'labels.csv'];
  for (const name of files) await save(id, run, name);
  const { clusterings, stability, labelledOptions } = run.report;
  expect([clusterings.length, stability.length]).toEqual([8, 4]);
  expect(shortfallOf(settings, run.report)).toBeUndefined();

  for (const { contingency, ...one } of clusterings.filter(({ k, seed }) => k === 3 && seed === 2)) {
    const metrics = JSON.parse(inShell(analyzeCommand({ ...one, subject: SUBJECT }, files))('metrics.json'));
    expect(metrics.clustering).toMatchObject({ ari: expect.closeTo(one.ari, 12), labelledOptions });
    expect(metrics.clusters.total).toBe(one.clusters);
    expect(contingency.counts.flat().reduce((a, b) => a + b)).toBe(labelledOptions);
  }
  expect(await read().result.count({ where: { run: { courseId: id } } })).toBe(0);
});

test('what the data does not allow is left out with the reason, and the rest runs', async () => {
  const marks = rows.map((row, i) => `${row.split(',').slice(0, 2)},${Number(i % 3 > 0)}`);
  const id = await courseWith(['student,question,correct', ...marks].join('\n'));
  const { status, report } = await compare(id, models(['majority', 'bkt'], ['option', 'correctness']));
  expect([status, report.evaluations.map(({ model }) => model)]).toEqual(['finished', ['majority', 'bkt']]);
  expect(report.failures).toEqual([
    { what: 'Most chosen (CF, options)', reason: expect.stringMatching(/only right or wrong/) },
  ]);
  await expect(compare(id, models(['majority']))).rejects.toThrow(/only right or wrong/);
});

test('a cancelled comparison keeps what it had finished, and stores no more', async () => {
  const id = await sampleCourse();
  let cancelled;
  const run = await compare(id, models(['majority', 'nrm']), ({ stage }) => {
    if (stage.startsWith('Nominal')) cancelled ??= cancelRun(admin, id, 1, 'comparison');
  });
  await cancelled;
  expect(run.status).toBe('cancelled');
  expect(run.report.evaluations.map(({ model }) => model)).toEqual(['majority']);
  expect(comparisonStamp(run.settings, run.report).run_settings).toMatch(
    /^Partial: 1 of 2 results. Most chosen; 3 folds/,
  );
});

test('a cancelled comparison of clusterings keeps each seed that had ended, and names only those', async () => {
  const id = await sampleCourse();
  const settings = {
    of: 'clusterings',
    methods: ['default', 'paper'],
    ks: [3],
    seeds: [4, 5, 6],
    subject: SUBJECT,
  };
  const number = await startRun(admin, id, settings);
  const killed = performComparison(await claim(id, 'comparison'), ({ stage }) => {
    if (stage.startsWith('Seed 6')) throw new Error('Killed');
  });
  await expect(killed).rejects.toThrow('Killed');
  await cancelRun(admin, id, number, 'comparison');

  const run = await readComparison(admin, id, number);
  expect(run.report.stability).toEqual([{ method: 'default', k: 3, ari: expect.any(Number) }]);
  expect(shortfallOf(settings, run.report)).toMatchObject({ finished: 2, planned: 6 });
  expect(comparisonStamp(settings, run.report)).toMatchObject({
    run_settings: expect.stringMatching(/^Partial: 2 of 6 results. Clusterings: default; k 3; seeds 4, 5;/),
    run_seed: '4 5',
  });
  const pieces = joined(admin, id, run, filesOf(run).get('default-clusters.csv'));
  const lines = (await download({}, 'clusters.csv', pieces).text()).trim().split('\n');
  expect(lines.filter((line) => line.startsWith('method'))).toHaveLength(1);
  expect([...new Set(lines.map((line) => line.split(',')[2]))]).toEqual(['seed', '4', '5']);
});

test('its files go when they are deleted, its students when their import is undone, and teachers get none', async () => {
  const id = await sampleCourse();
  const [first, second] = [await compare(id, models(['majority'])), await compare(id, models(['nrm']))];
  const teacher = await userWith(id, ['teacher']);
  await expect(comparisonFile(teacher, id, 1, 'responses.csv').next()).rejects.toThrow(/role/);

  const countFiles = async ({ number }) => (await readComparison(admin, id, number)).files.length;
  await deleteComparisonFiles(admin, id, first.number);
  expect([await countFiles(first), await countFiles(second)]).toEqual([0, 3]);
  for (const name of ['One', 'Another']) await upload(id, `student,question,option\n${name},Q1,A`);
  const [held, later] = await read().import.findMany({ where: { courseId: id }, orderBy: { id: 'asc' } });
  await undoImport(admin, id, later.id);
  expect(await countFiles(second)).toBe(3);
  await undoImport(admin, id, held.id);
  let responses = '';
  for await (const piece of comparisonFile(admin, id, second.number, 'responses.csv')) responses += piece;
  expect(responses).toBe('student,question,option,class\n');
  expect((await readComparison(admin, id, second.number)).report).toEqual(second.report);
});
