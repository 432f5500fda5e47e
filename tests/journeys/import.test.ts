import { expect } from 'vitest';
import { textOf } from '@/tests/formats/exports';
import { checkPage, createCourse, follow, journey, press, preview, see } from './browser';

const csv = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

journey('an export is previewed and imported, its retake asked about, and undone', async (page) => {
  await createCourse(page, 'Forms');
  await preview(page, [csv('Zoë and co.csv', textOf('google-forms'))]);
  await see(page, /"Any comments\?": not graded/);
  await page.getByLabel('A new class').fill('9B');
  await checkPage(page);
  await press(page, 'Import');
  await see(page, 'Added 2 questions, 3 students, 6 responses');

  await preview(page, [csv('retake.csv', 'Kid,Which,Chose\nZoë Heath,2+3×4,20\nBen Okoro,2+3×4,20')]);
  for (const [asked, label] of [
    ['names the student', 'Kid (such as Zoë Heath)'],
    ['names the question', 'Which (such as 2+3×4)'],
    ['has the option chosen', 'Chose (such as 20)'],
  ])
    await page.getByRole('combobox', { name: asked }).selectOption({ label });
  await press(page, 'Continue');
  await see(page, '1 of the answers differ');
  await press(page, 'Import');
  expect(await page.locator('input:invalid').count()).toBe(2);
  await page.getByLabel('A new sitting').check();
  await page.getByLabel('Taken on').fill('2026-03-09');
  await press(page, 'Import');
  await see(page, '2 questions, 3 students and 8 responses');

  await follow(page, 'See your classes');
  await page.getByRole('link', { name: /^9B/ }).click();
  await see(page, '2 of 3 here chose it');
  await follow(page, 'Data');

  await page.getByRole('switch', { name: 'Hide names' }).click();
  await see(page, 'File 1 (Google Forms');
  expect(await (await page.request.get(page.url())).text()).not.toContain('Zoë');
  await page.getByRole('switch', { name: 'Hide names' }).click();

  page.once('dialog', (dialog) => dialog.accept());
  await page.getByRole('button', { name: 'Undo' }).first().click();
  await see(page, '2 questions, 3 students and 6 responses');
  await checkPage(page);
  await follow(page, 'Classes');
  await see(page, '9B');
});
