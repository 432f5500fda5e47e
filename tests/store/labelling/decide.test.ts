import { beforeEach, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { readFindings } from '@/lib/store/course/course-state';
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
} from '@/tests/store/fixture';

let id;
beforeEach(async () => {
  id = await courseWith(QUESTIONS);
  const clusters = [
    ['Q1B', 'Q2B', 'Q3B'],
    ['Q1C', 'Q2C'],
  ];
  await finishWith(id, clusters, [['Q2B', 'Q3B', 2.5]]);
});

const choose = (decision, ...options) => decide(admin, id, { ...decision, options: options.map(place) });
const cluster = async (number) =>
  (await readFindings(admin, id)).clusters.find((each) => each.number === number);

async function nextGuidance() {
  await startRun(admin, id, DEFAULT_SETTINGS);
  const { data, guidance, numberOf } = await loadInput(await claim(id));
  const ties = (list) =>
    list.map((tie) => `${nameOf(data, tie.option)} ${numberOf.get(tie.misconception)}`).sort();
  const unnameable = guidance.unnameable.map((option) => nameOf(data, option));
  return { labels: ties(guidance.labels), rejections: ties(guidance.rejections), unnameable };
}

test('naming labels the members, renaming keeps them, and both outlive a run that disagrees', async () => {
  await choose({ kind: 'name', cluster: 1, name: '  Adds  a zero ' }, 'Q1B', 'Q2B', 'Q3B');
  expect(await shown(id)).toEqual({ 'Adds a zero': ['Q1B', 'Q2B', 'Q3B'], 2: ['Q1C', 'Q2C'] });
  await choose({ kind: 'name', cluster: 1, name: 'Times ten' });

  await startRun(admin, id, DEFAULT_SETTINGS);
  await finishWith(id, [['Q1B', 'Q4B', 'Q5B']]);
  expect(await shown(id)).toEqual({ 'Times ten': ['Q1B', 'Q2B', 'Q3B'], 3: ['Q4B', 'Q5B'] });
});

test('an unnamed cluster can be edited, and the next run is told in a way that it can obey', async () => {
  await choose({ kind: 'reject', from: 1 }, 'Q3B');
  await choose({ kind: 'move', to: 1 }, 'Q4B');
  await choose({ kind: 'mark-unnameable' }, 'Q2C');
  expect(await shown(id)).toEqual({ 1: ['Q1B', 'Q2B', 'Q4B'], 2: ['Q1C'] });
  expect(await nextGuidance()).toEqual({
    labels: ['Q1B 1', 'Q4B 1'],
    rejections: ['Q3B 1'],
    unnameable: ['Q2C'],
  });
});

test('an anchor that is moved out hands over to the next member', async () => {
  await choose({ kind: 'reject', from: 1 }, 'Q3B');
  await choose({ kind: 'reject', from: 1 }, 'Q1B');
  expect(await nextGuidance()).toMatchObject({ labels: ['Q2B 1'], rejections: ['Q1B 1', 'Q3B 1'] });
});

test('options move between clusters, to a new misconception, and back', async () => {
  await choose({ kind: 'move', from: 1, to: 2 }, 'Q3B');
  await choose({ kind: 'move', from: 2, to: 'Times a hundred' }, 'Q1C');
  expect(await shown(id)).toEqual({ 1: ['Q1B', 'Q2B'], 2: ['Q2C', 'Q3B'], 'Times a hundred': ['Q1C'] });
  await choose({ kind: 'move', from: 2, to: 1 }, 'Q3B');
  expect(await cluster(1)).toMatchObject({ rejected: [], edited: false, status: 'supported' });
});

test('a label and "no nameable error" replace each other', async () => {
  await choose({ kind: 'move', to: 'Adds a zero' }, 'Q4B', 'Q5B');
  await choose({ kind: 'mark-unnameable' }, 'Q4B', 'Q4C');
  await choose({ kind: 'accept', to: 3 }, 'Q4C');
  expect(await nextGuidance()).toEqual({ labels: ['Q4C 3', 'Q5B 3'], rejections: [], unnameable: ['Q4B'] });
});

test('a cluster is no longer called supported once little is left of what was tested', async () => {
  await choose({ kind: 'reject', from: 1 }, 'Q2B');
  expect(await cluster(1)).toMatchObject({ status: 'supported', edited: true, coSelections: [] });
  await choose({ kind: 'move', to: 1 }, 'Q4B', 'Q5B');
  expect(await cluster(1)).toMatchObject({ status: 'untested' });
});

test('a refused decision says why and changes nothing', async () => {
  await choose({ kind: 'name', cluster: 1, name: 'Adds a zero' });
  const before = await shown(id);
  await expect(choose({ kind: 'name', cluster: 2, name: 'Adds a zero' }, 'Q1C')).rejects.toThrow(
    'Cluster 1 has this name',
  );
  await expect(choose({ kind: 'name', cluster: 2, name: ' ' })).rejects.toThrow('Type a name');
  await expect(choose({ kind: 'move', from: 2, to: 99 }, 'Q1C')).rejects.toThrow('replaced this cluster');
  await expect(choose({ kind: 'accept', to: 1 }, 'Q1A')).rejects.toThrow('not a wrong option');
  await expect(choose({ kind: 'accept', to: 1 }, 'Q1D')).rejects.toThrow('not a wrong option');
  expect(await shown(id)).toEqual(before);
});

test('labels, clusters and links stay on their options when an earlier question gains one', async () => {
  await choose({ kind: 'move', to: 'Adds a zero' }, 'Q5B');
  await upload(id, 'question,correct_option,option_A,option_B,option_C,option_D\nQ1,A,1,10,100,1000');
  expect(await shown(id)).toEqual({ 1: ['Q1B', 'Q2B', 'Q3B'], 2: ['Q1C', 'Q2C'], 'Adds a zero': ['Q5B'] });

  const { bank, result, clusters } = await readFindings(admin, id);
  const { start, other } = result.links;
  const links = [...bank.questionOf.keys()].flatMap((option) =>
    [...other.subarray(start[option], start[option + 1])].map((to) => [
      nameOf(bank, option),
      nameOf(bank, to),
    ]),
  );
  expect(bank.questionOf).toHaveLength(16);
  expect(links).toEqual([['Q2B', 'Q3B']]);
  expect(nameOf(bank, clusters[0].coSelections[0].second)).toBe('Q2B');
});

test('a label lies dormant while its option is the key', async () => {
  await choose({ kind: 'move', to: 'Adds a zero' }, 'Q5B');
  await upload(id, 'question,correct_option\nQ5,B');
  expect((await shown(id))['Adds a zero']).toEqual([]);
  await upload(id, 'question,correct_option\nQ5,A');
  expect((await shown(id))['Adds a zero']).toEqual(['Q5B']);
});
