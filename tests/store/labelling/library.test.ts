import fs from 'node:fs';
import { expect, test } from 'vitest';
import { labelsCsv, misconceptionsCsv } from '@/lib/formats/writers/write';
import { AccessError } from '@/lib/store/accounts/access';
import { readFindings } from '@/lib/store/course/course-state';
import { readPicture, removePicture, savePictures } from '@/lib/store/course/pictures';
import { reword } from '@/lib/store/course/wording';
import { read } from '@/lib/store/db/connection';
import { listBlindLabels, listLabels, optionsJudgedBy } from '@/lib/store/labelling/attribution';
import { lastOwnEdit, listChanges } from '@/lib/store/labelling/changes/history';
import { undoChange } from '@/lib/store/labelling/changes/undo';
import { decide } from '@/lib/store/labelling/decide';
import { guidanceOf, libraryOf } from '@/lib/store/labelling/decisions';
import { eraseCourse } from '@/lib/store/privacy/erasure';
import { admin, courseWith, place, QUESTIONS, shown, upload, userWith } from '@/tests/store/fixture';

const PNG = fs.readFileSync('docs/images/cluster.png');
const WORDING = { text: 'One?', subjects: ['Counting | Number '], options: ['1', 'ten', ''] };

async function exported(id) {
  const { bank, decisions } = await readFindings(admin, id);
  return [misconceptionsCsv(libraryOf(decisions)), labelsCsv(bank, guidanceOf(decisions, 'named').labels)];
}

test('the library and labels come back unchanged from their files, an option’s first label first', async () => {
  const id = await courseWith(QUESTIONS);
  const names = ['=1+1', 'Says "ten", not; one', 'Größe \\(x^2\\)'];
  for (const name of names) {
    const texts = {
      description: `-${name}\r\n\r\nSecond paragraph`,
      teachingNote: "'@home",
      subjects: ['A, b', 'C'],
    };
    await decide(admin, id, { kind: 'describe', name, ...texts });
  }
  await decide(admin, id, { kind: 'archive', cluster: 3, archived: true });
  for (const to of [2, 1])
    await decide(admin, id, { kind: 'move', to, options: [place('Q2B'), place('Q1C')] });

  const files = await exported(id);
  expect(files[1].split('\n')[1]).toContain('Says');
  const copy = await courseWith(QUESTIONS, ...files);
  expect(await exported(copy)).toEqual(files);
  expect(await upload(id, ...files)).toBeNull();
});

test('an upload’s changes to the library and to wording can be undone, and are not overwritten unseen', async () => {
  const id = await courseWith(QUESTIONS, 'misconception,description,teaching_note\nZero,Old,Keep');
  const before = await readFindings(admin, id);
  await upload(
    id,
    'misconception,description,teaching_note\nZero,New,',
    'question,correct_option,text\nQ1,A,Uploaded',
  );
  const after = await readFindings(admin, id);
  expect(after.clusters).toMatchObject([{ description: 'New', teachingNote: 'Keep' }]);
  await expect(reword(admin, id, 0, WORDING, before.version)).rejects.toThrow('reworded questions (1)');
  await undoChange(admin, id, after.version);
  const undone = await readFindings(admin, id);
  expect([undone.bank.questions, undone.clusters]).toEqual([before.bank.questions, before.clusters]);
  await expect(upload(id, 'misconception,description\nA,x\nA,y')).rejects.toThrow(
    'row 3: misconception "A" is listed twice',
  );
});

test('rewording leaves a question’s key and option names alone', async () => {
  const id = await courseWith(QUESTIONS);
  await reword(admin, id, 0, WORDING);
  expect((await readFindings(admin, id)).bank.questions[0]).toEqual({
    id: 'Q1',
    key: 0,
    text: 'One?',
    subjects: ['Counting', 'Number'],
    options: [{ name: 'A', text: '1' }, { name: 'B', text: 'ten' }, { name: 'C' }],
  });
});

test('images find their questions by name, only pictures are taken, and they go with the course', async () => {
  const id = await courseWith(
    QUESTIONS,
    'question,correct_option,image\nQ2,A,figures/Shared.png\nQ3,A,shared.png',
  );
  const files = ['q1.PNG', 'shared.png', 'stray.png'].map((name) => ({ name, bytes: PNG }));
  const script = {
    name: 'Q4.png',
    bytes: Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>'),
  };
  await expect(savePictures(admin, id, [...files, script])).rejects.toThrow('Q4.png: this is not a PNG');
  expect((await readFindings(admin, id)).pictures.size).toBe(0);

  expect(await savePictures(admin, id, files)).toEqual({ questions: 3, unmatched: ['stray.png'] });
  await removePicture(admin, id, 0);
  await undoChange(admin, id, (await lastOwnEdit(admin, id)).version);
  const { type, bytes } = await readPicture(admin, id, (await readFindings(admin, id)).pictures.get(0));
  expect([type, PNG.equals(bytes)]).toEqual(['image/png', true]);
  await expect(readPicture(admin, id, '../../misstep.db')).rejects.toThrow(AccessError);
  await eraseCourse(admin, id);
  expect(await read().image.count({ where: { courseId: id } })).toBe(0);
});

test('a teacher can use none of the expert’s tools', async () => {
  const id = await courseWith(QUESTIONS);
  await reword(admin, id, 0, WORDING);
  const [teacher, findings] = [await userWith(id, ['teacher']), await readFindings(admin, id)];
  for (const [call, ...rest] of [
    [reword, 0, WORDING],
    [undoChange, 1],
    [listChanges],
    [lastOwnEdit],
    [savePictures, []],
    [removePicture, 0],
    [listLabels, findings],
    [listBlindLabels, findings],
    [optionsJudgedBy, findings.bank],
  ]) {
    await expect(call(teacher, id, ...rest), call.name).rejects.toThrow(AccessError);
  }
});

test('older files find a merged misconception under the name that took it over', async () => {
  const id = await courseWith(QUESTIONS, 'question,option,misconception\nQ1,B,Kept\nQ2,B,Gone');
  await decide(admin, id, { kind: 'merge', from: 2, to: 1, options: [] });
  await upload(
    id,
    'misconception,description\nGone,Old words',
    'question,option,misconception\nQ2,B,Gone\nQ3,B,Gone',
  );
  expect(await shown(id)).toEqual({ Kept: ['Q1B', 'Q2B', 'Q3B'] });
  expect(libraryOf((await readFindings(admin, id)).decisions)).toMatchObject([{ description: '' }]);
});

test('an option marked while its misconception was archived is not labelled again by restoring that', async () => {
  const id = await courseWith(QUESTIONS, 'question,option,misconception\nQ1,B,Zero\nQ2,B,Zero');
  await decide(admin, id, { kind: 'archive', cluster: 1, archived: true });
  await decide(admin, id, { kind: 'mark-unnameable', options: [place('Q2B')] });
  await decide(admin, id, { kind: 'archive', cluster: 1, archived: false });
  expect(await shown(id)).toEqual({ Zero: ['Q1B'] });
  await decide(admin, id, { kind: 'unmark-unnameable', options: [place('Q2B')] });
  expect(await shown(id)).toEqual({ Zero: ['Q1B', 'Q2B'] });
});

test('two edits of one entry clash only in a field that both changed, and each can be undone alone', async () => {
  const id = await courseWith(QUESTIONS, 'misconception,description,subjects\nZero,Old,Number');
  const edit = (fields) => decide(admin, id, { kind: 'describe', cluster: 1, ...fields }, 1);
  const entry = async () => libraryOf((await readFindings(admin, id)).decisions)[0];
  await edit({ description: 'New' });
  await edit({ teachingNote: 'Use counters' });
  await expect(edit({ description: 'Mine' })).rejects.toThrow('Change 2');
  expect(await entry()).toMatchObject({
    name: 'Zero',
    description: 'New',
    teachingNote: 'Use counters',
    subjects: ['Number'],
  });
  await undoChange(admin, id, 2);
  expect(await entry()).toMatchObject({ description: 'Old', teachingNote: 'Use counters' });
});

test('so do two edits of one question', async () => {
  const id = await courseWith(QUESTIONS);
  const edit = (fields) => reword(admin, id, 0, fields, 0);
  const texts = async () => {
    const { text, options } = (await readFindings(admin, id)).bank.questions[0];
    return [text, ...options.map((option) => option.text)];
  };
  await edit({ text: 'One?' });
  await edit({ options: [undefined, 'ten'] });
  await edit({ options: [undefined, undefined, ''] });
  await expect(edit({ options: [undefined, 'TEN'] })).rejects.toThrow('Change 2');
  expect(await texts()).toEqual(['One?', '1', 'ten', undefined]);
  await undoChange(admin, id, 2);
  expect(await texts()).toEqual(['One?', '1', '10', undefined]);
});

test('an upload that only added an option to a question can be undone', async () => {
  const id = await courseWith(QUESTIONS);
  await upload(id, 'question,correct_option,option_A,option_B,option_C,option_D\nQ1,A,1,10,100,4');
  await undoChange(admin, id, 1);
  expect((await readFindings(admin, id)).bank.questions[0].options.at(-1).text).toBe('4');
});
