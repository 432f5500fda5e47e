import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { ADMINISTRATOR } from '@/tests/harness/visitor';
import { launch, newFolder } from './launch';

// Importing this gives a test file a dashboard and a browser of its own.
const executablePath = inject('browser');
// Without a graphics card, Chromium otherwise spends much of its time imitating one.
const args = ['--disable-gpu', '--disable-software-rasterizer'];
let browser, address, dashboard, storageState;

beforeAll(async () => {
  if (!executablePath) return;
  dashboard = launch();
  [browser, address] = await Promise.all([chromium.launch({ executablePath, args }), dashboard.address()]);
  const page = await browser.newPage();
  await page.goto(await dashboard.firstLink());
  await settled(page);
  await page.getByLabel('Your name').fill(ADMINISTRATOR.name);
  await page.getByLabel('Email address').fill(ADMINISTRATOR.email);
  await page.getByLabel('Password').fill(ADMINISTRATOR.password);
  await press(page, 'Create account');
  await see(page, 'Start a course');
  storageState = await page.context().storageState();
  await page.close();
});
afterAll(() => browser?.close());

/**
 * A test that starts on the first page, as the administrator.
 * It also fails if a script throws or is blocked, or anything is asked of another host.
 */
export function journey(name, steps) {
  test.skipIf(!executablePath)(name, async () => {
    const page = await (await browser.newContext({ storageState })).newPage();
    page.setDefaultTimeout(60_000);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });
    page.on('request', (request) => {
      if (!request.url().startsWith(address)) faults.push(request.url());
    });
    await page.goto(address);
    await settled(page);
    await steps(page, { dashboard, signedOutPage: () => browser.newPage() });
    await page.context().close();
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
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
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
  await preview(page, files);
  await press(page, 'Import');
  await see(page, 'Added to the course');
}

export async function preview(page, files) {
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
