import fs from 'node:fs';
import { expect } from 'vitest';
import { createCourse, download, follow, journey, press, preview, see, simulated, upload } from './browser';

const NAME = '<b>Adds</b> the tops & bottoms';

journey('upload, run, relabel, see the students, and run again', async (page) => {
  const file = simulated('--demo');
  await createCourse(page, 'Year 8');
  await upload(page, [file('responses'), file('questions')]);
  await follow(page, 'See the clusters');
  await page
    .getByRole('list', { name: 'Clusters' })
    .getByRole('link', { name: /Supported/ })
    .first()
    .click();
  await see(page, /Of \d+ students who chose .* of other students of the same ability did/);
  await see(page, /% confidence/);
  const cluster = page.url();

  const cards = page.getByRole('region', { name: 'Members' }).getByRole('article');
  const members = () => cards.evaluateAll((all) => all.map((card) => card.ariaLabel));
  const card = (name) => page.getByRole('article', { name, exact: true });
  const [movedOut, unnameable, movedBack, ...kept] = await members();
  for (const [name, button] of [
    [movedOut, 'Move out'],
    [unnameable, 'No nameable error'],
    [movedBack, 'Move out'],
  ]) {
    await press(card(name), button);
    await card(name).waitFor({ state: 'detached' });
  }
  await page.getByLabel('Name of the error').fill(NAME);
  await press(page, 'Name it');
  await page.getByRole('heading', { name: NAME }).waitFor();
  await follow(page, '2 moved out or rejected');
  await press(card(movedBack), 'Move in');
  await card(movedBack).waitFor({ state: 'detached' });

  await follow(page, 'Students');
  const student = page.getByRole('list', { name: 'Students' }).getByRole('link').first();
  const [, picked, chances] = /Likely.*on (\d+) of (\d+) chances/
    .exec(await student.textContent())
    .map(Number);
  await student.click();
  const responses = page.getByRole('list', { name: 'Responses' }).getByRole('listitem');
  await expect.poll(() => responses.count()).toBe(chances);
  expect(await responses.getByText('This error').count()).toBe(picked);

  await follow(page, 'Clusters');
  await press(page, 'Run again with your decisions');
  await page.getByText('Wrong options that seem').getByRole('link', { name: 'run 2' }).waitFor();
  const labels = await download(page, 'labels.csv');
  expect(labels.text.split(NAME)).toHaveLength(kept.length + 2);
  await follow(page, 'run 2');
  await see(page, 'do not report these figures as an independent result');
  await page.getByRole('row', { name: /One cluster per subject/i }).waitFor();
  const { clustering, labelsFromProposals } = JSON.parse((await download(page, 'metrics.json')).text);
  expect([clustering.basis, labelsFromProposals]).toEqual(['unguided', kept.length]);
  expect((await download(page, 'metrics.csv')).text).toContain(`clustering.ari,${clustering.ari}`);

  await page.goto(cluster);
  await page.getByRole('heading', { name: NAME }).waitFor();
  const after = await members();
  expect(after).toEqual(expect.arrayContaining([movedBack, ...kept]));
  expect(after).not.toContain(movedOut);
  expect(after).not.toContain(unnameable);
});

journey('a bad file is refused with its name, row and cause, and nothing is stored', async (page) => {
  const lines = fs.readFileSync('public/samples/responses.csv', 'utf8').split('\n');
  const csv = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
  const questions = csv('key.csv', fs.readFileSync('public/samples/questions.csv'));
  await createCourse(page, 'Year 9');
  await preview(page, [questions, csv('week 1.csv', lines.with(3, ',Q1,B,C1').join('\n'))]);
  await see(page, /week 1\.csv.*row 4.*student.*Nothing was stored/);
  await press(page, 'Choose other files');
  await see(page, 'Choose files, or drop');
  await follow(page, 'Clusters');
  await see(page, 'This course has no data yet');

  await follow(page, 'Upload files');
  await upload(page, [questions, csv('week 1.csv', lines.join('\n'))]);
  await see(page, /Added 10 questions, \d+ students, 540 responses/);
});
