import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { pairsOfExperts } from '@/app/courses/[course]/review/agreement/pairs';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { InputError } from '@/lib/data/input-error';
import { readFindings, readRunChanges } from '@/lib/store/course/course-state';
import { read } from '@/lib/store/db/connection';
import {
  blindReference,
  listBlindLabels,
  listLabels,
  optionsJudgedBy,
} from '@/lib/store/labelling/attribution';
import { listChanges } from '@/lib/store/labelling/changes/history';
import { undoChange } from '@/lib/store/labelling/changes/undo';
import { decide } from '@/lib/store/labelling/decide';
import { loadInput } from '@/lib/store/runs/analyses';
import { startRun } from '@/lib/store/runs/runs';
import {
  admin,
  claim,
  courseWith,
  finishWith,
  nameOf,
  place,
  QUESTIONS,
  shown,
  upload,
  userWith,
} from '@/tests/store/fixture';

let id, other;
beforeEach(async () => {
  id = await courseWith(QUESTIONS);
  await finishWith(id, [
    ['Q1B', 'Q2B', 'Q3B'],
    ['Q1C', 'Q2C'],
  ]);
  other = await userWith(id, ['expert'], [], 'Second expert');
});

const as =
  (user, seen) =>
  (decision, ...options) =>
    decide(user, id, { ...decision, options: options.map(place) }, seen);
const choose = as(admin);
const findings = () => readFindings(admin, id);
const version = async () => (await findings()).version;
const undo = (change) => undoChange(admin, id, change);

async function stored() {
  const tables = ['misconception', 'label', 'rejection', 'unnameable', 'blindLabel'];
  const rows = await Promise.all(tables.map((table) => read()[table].findMany({ where: { courseId: id } })));
  return rows.map((some) => some.map((row) => JSON.stringify({ ...row, id: undefined })).sort());
}

test('any run of decisions can be undone step by step to exactly what was stored, and redone', async () => {
  const number = fc.integer({ min: 1, max: 4 });
  const name = fc.constantFrom('Zero', 'Ten');
  const decision = fc.record({
    kind: fc.constantFrom(
      ...'name accept move reject mark-unnameable split merge blind archive describe'.split(' '),
    ),
    cluster: number,
    from: number,
    to: fc.oneof(number, name),
    name,
    archived: fc.boolean(),
    options: fc.subarray(['Q1B', 'Q2B', 'Q3B', 'Q1C', 'Q2C', 'Q4B'], { minLength: 1, maxLength: 3 }),
  });
  const steps = [];
  for (const { options, ...given } of fc.sample(decision, { seed: 1, numRuns: 120 })) {
    if (given.kind === 'merge' && typeof given.to === 'string') continue;
    const [before, from] = [await stored(), await version()];
    await choose({ ...given, description: given.name, teachingNote: '', subjects: [] }, ...options).catch(
      (error) => {
        if (!(error instanceof InputError)) throw error;
      },
    );
    if ((await version()) > from) steps.push({ change: from + 1, before });
    else expect(await stored()).toEqual(before);
  }
  expect(steps.length).toBeGreaterThan(30);

  const [end, undoings] = [await stored(), []];
  for (const { change, before } of steps.toReversed()) {
    await undo(change);
    undoings.unshift(await version());
    expect(await stored()).toEqual(before);
  }
  for (const change of undoings) await undo(change);
  expect(await stored()).toEqual(end);
});

test('a merge keeps each label’s author and source and both descriptions, and is undone whole', async () => {
  await upload(
    id,
    'question,option,misconception\nQ4,B,Zero',
    'misconception,description\nZero,Appends 0\nTen,Times 10',
  );
  await as(other)({ kind: 'move', to: 'Ten' }, 'Q5B');
  const before = await stored();
  await choose({ kind: 'merge', from: 4, to: 3 });
  const merged = await findings();
  expect(await listLabels(admin, id, merged)).toMatchObject([
    { misconception: 'Zero', source: 'imported', by: 'Administrator' },
    { misconception: 'Zero', source: 'chosen', by: 'Second expert' },
  ]);
  expect(merged.clusters.at(-1)).toMatchObject({ name: 'Zero', description: 'Appends 0\n\nTimes 10' });
  await undo(merged.version);
  expect(await stored()).toEqual(before);
  expect((await listChanges(admin, id))[0].summary).toBe('Undid: Merged “Ten” into “Zero”');
});

test('of two experts on one page, the second is told of a clash and is free elsewhere', async () => {
  const seen = await version();
  await as(other, seen)({ kind: 'move', to: 'Zero' }, 'Q4B');
  await expect(as(admin, seen)({ kind: 'mark-unnameable' }, 'Q4B', 'Q5B')).rejects.toThrow(
    'by Second expert: Labelled Q4 B “Zero”',
  );
  await as(admin, seen)({ kind: 'name', cluster: 1, name: 'Ten' });
  await expect(as(other, seen)({ kind: 'name', cluster: 1, name: 'Tens' })).rejects.toThrow('Not saved');
  expect(await shown(id)).toMatchObject({ Zero: ['Q4B'], Ten: ['Q1B', 'Q2B', 'Q3B'] });
  expect((await findings()).decisions.unnameable).toEqual([]);
});

test('undoing never takes later work with it', async () => {
  await choose({ kind: 'move', to: 'Zero' }, 'Q4B');
  await as(other)({ kind: 'move', to: 'Zero' }, 'Q5B', 'Q5C');
  await undo(1);
  expect((await shown(id)).Zero).toEqual(['Q5B', 'Q5C']);
  await choose({ kind: 'mark-unnameable' }, 'Q5C');
  await expect(undo(2)).rejects.toThrow('Change 4, by Administrator');
  await expect(undo(1)).rejects.toThrow('undone already');

  await choose({ kind: 'name', cluster: 3, name: 'Ten' });
  await choose({ kind: 'move', to: 'Zero' }, 'Q4C');
  await expect(undo(5)).rejects.toThrow('now called “Zero”');
  await choose({ kind: 'merge', from: 3, to: 4 });
  await expect(undo(4)).rejects.toThrow('has since been merged');
});

test('an archived misconception’s labels have no effect until it is restored', async () => {
  await choose({ kind: 'name', cluster: 1, name: 'Zero' }, 'Q1B', 'Q2B');
  await choose({ kind: 'archive', cluster: 1, archived: true });
  expect(await shown(id)).toEqual({ 2: ['Q1C', 'Q2C'] });
  expect((await findings()).decisions.labels).toEqual([]);
  await expect(choose({ kind: 'move', to: 'Zero' }, 'Q4B')).rejects.toThrow('is archived');
  await choose({ kind: 'archive', cluster: 1, archived: false });
  expect((await shown(id)).Zero).toEqual(['Q1B', 'Q2B', 'Q3B']);
});

test('blind labels overwrite nothing, give the experts’ agreement, and can score a run alone', async () => {
  await upload(id, 'question,option,misconception\nQ1,B,Imported\nQ5,B,Imported');
  await choose({ kind: 'blind', to: 'Zero' }, 'Q1B', 'Q2B');
  await choose({ kind: 'blind', to: 'Ten' }, 'Q3B', 'Q4B');
  await as(other, 0)({ kind: 'blind', to: 'Zero' }, 'Q1B', 'Q2B', 'Q3B');
  await as(other, 0)({ kind: 'blind', to: 'Ten' }, 'Q4B');
  await as(other)({ kind: 'reject', from: 2 }, 'Q2C');
  const now = await findings();
  expect(await shown(id)).toMatchObject({ Imported: ['Q1B', 'Q5B'], Zero: ['Q2B'], Ten: ['Q3B', 'Q4B'] });
  // Both say "Zero" by chance with probability 2/4 * 3/4, and "Ten" with 2/4 * 1/4.
  expect(pairsOfExperts(await listBlindLabels(admin, id, now))).toEqual([
    { names: ['Administrator', 'Second expert'], options: 4, same: 0.75, kappa: 0.5, ari: 0 },
  ]);
  const judged = [...(await optionsJudgedBy(other, id, now.bank))].map((option) => nameOf(now.bank, option));
  expect(judged.sort()).toEqual(['Q1B', 'Q2B', 'Q2C', 'Q3B', 'Q4B']);

  await finishWith(id, []);
  await startRun(admin, id, { ...DEFAULT_SETTINGS, blind: true });
  const { reference } = await loadInput(await claim(id));
  expect(new Set(reference.map(({ misconception }) => misconception))).toEqual(new Set(['Zero', 'Ten']));
});

/** The labels that would score a blind-only run, by option. */
async function blindScoring() {
  const { bank, decisions } = await findings();
  const labels = await blindReference(id, bank, decisions);
  return labels.map(({ option, misconception }) => `${nameOf(bank, option)} ${misconception}`);
}

test('an option’s earliest blind verdict scores a run, also where that is “no nameable error”', async () => {
  await choose({ kind: 'blind', to: null }, 'Q1B');
  await choose({ kind: 'blind', to: 'Zero' }, 'Q2B', 'Q3B');
  await as(other)({ kind: 'blind', to: 'Ten' }, 'Q1B', 'Q2B');
  await as(other)({ kind: 'blind', to: null }, 'Q3B');
  expect(await blindScoring()).toEqual(['Q2B Zero', 'Q3B Zero']);
});

test('one expert’s undo leaves another’s blind label in the score', async () => {
  await choose({ kind: 'blind', to: 'Zero' }, 'Q1B');
  await as(other)({ kind: 'blind', to: 'Ten' }, 'Q1B');
  await undo(1);
  expect(await blindScoring()).toEqual(['Q1B Ten']);
});

test('a run’s changes are told against the run before', async () => {
  expect(await readRunChanges(admin, id)).toBeUndefined();
  await startRun(admin, id, DEFAULT_SETTINGS);
  await finishWith(id, [['Q4B', 'Q5B']]);
  const { since, changes } = await readRunChanges(admin, id);
  expect(since).toBe(1);
  expect(changes.map(({ number, joined, left }) => [number, joined.length, left.length])).toEqual([
    [3, 2, 0],
    [1, 0, 3],
    [2, 0, 2],
  ]);
});
