import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { launch, newFolder } from './launch';

// Importing this gives a test file a dashboard and a browser of its own.
const executablePath = inject('browser');
let browser, address;

beforeAll(async () => {
  if (executablePath)
    [browser, address] = await Promise.all([chromium.launch({ executablePath }), launch().address()]);
});
afterAll(() => browser?.close());

/** A test that starts on the first page. It also fails if a script throws or anything is asked of another host. */
export function journey(name, steps) {
  test.skipIf(!executablePath)(name, async () => {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => {
      if (!request.url().startsWith(address)) faults.push(request.url());
    });
    await page.goto(address);
    await settled(page);
    await steps(page);
    await page.close();
    expect(faults).toEqual([]);
  });
}

/** After a full page load: a button does nothing until React has taken it over. */
export function settled(page) {
  return page.waitForFunction(() =>
    [...document.querySelectorAll('button')].every((button) =>
      Object.keys(button).some((key) => key.startsWith('__reactProps')),
    ),
  );
}

/** Fails on any serious breach of accessibility, and on a page wider than its window. */
export async function checkPage(page) {
  await page.evaluate(axe.source);
  const faults = () =>
    page.evaluate(async () => {
      const { violations } = await window.axe.run({ resultTypes: ['violations'] });
      const { scrollWidth, clientWidth } = document.documentElement;
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)
        .concat(scrollWidth > clientWidth ? 'The page scrolls sideways.' : []);
    });
  // The title is missing for a moment while a page is redrawn.
  await expect.poll(faults, { message: page.url(), timeout: 15_000 }).toEqual([]);
}

export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
export const follow = (scope, name) => scope.getByRole('link', { name, exact: true }).click();
export const see = (scope, text) => scope.getByText(text).first().waitFor();

export async function createCourse(page, name) {
  await page.getByLabel('Course name').fill(name);
  await press(page, 'Create');
  await see(page, 'Choose files');
}

export async function upload(page, files) {
  await page.getByLabel('Choose files').setInputFiles(files);
  await press(page, 'Upload');
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), follow(page, name)]);
  return { name: file.suggestedFilename(), text: fs.readFileSync(await file.path(), 'utf8') };
}

/** Runs `misstep simulate`, and gives the path of each file by its name. */
export function simulated(...options) {
  const folder = newFolder();
  execFileSync(process.execPath, ['bin/misstep.js', 'simulate', '--out', folder, ...options], {
    stdio: 'pipe',
  });
  return (name) => path.join(folder, `${name}.csv`);
}
