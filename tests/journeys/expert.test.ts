import fs from 'node:fs';
import { expect } from 'vitest';
import { createCourse, download, follow, journey, press, see, settled, upload } from './browser';

const sample = (name) => `public/samples/${name}.csv`;
const lastChange = (page) => page.getByRole('region', { name: 'Last change' });
const shownOption = (page) => page.getByRole('article').first().getAttribute('aria-label');

/** Waits until the page has taken in what it says. */
async function did(page, text) {
  await see(lastChange(page).and(page.locator('[aria-busy=false]')), text);
}

async function pick(page, key, name) {
  await page.keyboard.press(key);
  await page.getByRole('combobox', { name: /^Find a/ }).fill(name);
  await page.getByRole('listbox').getByRole('option', { name }).first().waitFor();
  await page.keyboard.press('Enter');
}

const shownTitle = async (page) => (await shownOption(page)).replace(/^Question |, option/g, '');

/** Saves get no answer until the returned function is called. It can have them fail instead. */
async function holdSaves(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/*', async (route) => {
    const fails = route.request().method() === 'POST' && (await released);
    await (fails ? route.abort() : route.continue());
  });
  return (fails = false) => {
    release(fails);
    return page.unrouteAll({ behavior: 'wait' });
  };
}

/** The summaries of the course's last changes, oldest first. */
async function lastChanges(page, count) {
  await lastChange(page).and(page.locator('[aria-busy=false]')).getByText('Your last change').waitFor();
  const history = await page.context().newPage();
  await history.goto(page.url().replace(/review.*/, 'review/history'));
  const summaries = await history.locator('[aria-label=Changes] li > :nth-child(2)').allTextContents();
  await history.close();
  return summaries.slice(0, count).reverse();
}

async function typeAheadOfSaves(page) {
  const expected = [];
  const acting = async (keys, summary) => {
    expected.push(summary(await shownTitle(page)));
    await page.keyboard.type(keys);
  };
  const marked = (title) => `Marked ${title} “no nameable error”`;
  const suggested = () =>
    page
      .getByRole('button', { name: /^Accept: / })
      .first()
      .getAttribute('aria-label');

  let release = await holdSaves(page);
  await acting('n', marked);
  await acting('fUnusual\n', (title) => `Labelled ${title} “Unusual”`);
  await see(page, 'Saving 2 changes');
  await page.keyboard.press('s');
  const [rejected, stays] = [(await suggested()).slice(8), await shownOption(page)];
  await acting('q', (title) => `Ruled out “${rejected}” for ${title}`);
  expect(await shownOption(page)).toBe(stays);
  await release();
  expect(await lastChanges(page, 3)).toEqual(expected.splice(0));
  expect(await shownOption(page)).toBe(stays);

  // Past the options that the page holds, and after an undo, no key decides an option that nobody has seen.
  release = await holdSaves(page);
  for (let i = 0; i < 5; i++) await acting('n', marked);
  await page.keyboard.type('nfRun on\n');
  await see(page, '9 keys not used');
  await release();
  expect(await lastChanges(page, 5)).toEqual(expected);
  // Long enough that the next key is not taken for the rest of that name.
  await page.waitForTimeout(700);
  release = await holdSaves(page);
  await page.keyboard.type('un');
  await see(page, '1 key not used');
  await release();
  await page.waitForTimeout(700);
  expect(await lastChanges(page, 2)).toEqual([expected[4], `Undid: ${expected[4]}`]);

  const unsaved = await shownTitle(page);
  release = await holdSaves(page);
  await page.keyboard.type('fKept\n');
  await see(page, 'Saving 1 change');
  await release(true);
  await see(page.getByRole('dialog'), 'did not go through');
  expect(await shownTitle(page)).toBe(unsaved);
  await page.keyboard.press('Enter');
  await did(page, `Labelled ${unsaved} “Kept”`);
}

async function sampleCourse(page, name) {
  await createCourse(page, name);
  await upload(page, ['questions', 'responses', 'labels'].map(sample));
  await follow(page, 'See the clusters');
  await page.getByText('Wrong options that seem').getByRole('link', { name: 'run 1' }).waitFor();
  return page.url().replace(/clusters$/, '');
}

async function visit(page, address) {
  await page.goto(address);
  await settled(page);
}

journey(
  'the queue is worked by keyboard, undone after a reload, and safe from a second expert',
  async (page) => {
    const course = await sampleCourse(page, 'Queue');
    await visit(page, `${course}review`);
    const explained = async () =>
      Number(await page.getByRole('progressbar', { name: 'Explained' }).getAttribute('aria-valuenow'));
    const [first, before] = [await shownOption(page), await explained()];
    await page.keyboard.press('s');
    await expect.poll(() => shownOption(page)).not.toBe(first);
    await press(page, 'Back');
    await expect.poll(() => shownOption(page)).toBe(first);

    await pick(page, 'f', 'Slips');
    await did(page, /Labelled .* “Slips”/);
    expect(await explained()).toBeGreaterThan(before);
    await page.getByRole('group', { name: 'Labelled example' }).first().waitFor();
    const second = await shownOption(page);
    await page.keyboard.press('q');
    await did(page, 'Ruled out');
    expect(await shownOption(page)).toBe(second);
    await visit(page, `${course}review`);
    await page.keyboard.press('u');
    await did(page, '“Slips”');

    const rival = await page.context().newPage();
    await visit(rival, `${course}review`);
    await page.keyboard.press('1');
    await expect.poll(() => shownOption(page)).not.toBe(second);
    await rival.keyboard.press('n');
    await see(rival, /Not saved, because this changed a moment ago.*by Administrator: Labelled/);
    await expect.poll(() => shownOption(rival)).toBe(await shownOption(page));
    await rival.close();

    await typeAheadOfSaves(page);

    await follow(page, 'Blind labelling');
    await see(page, 'No suggestions, clusters or labels are shown');
    expect(
      await page
        .getByRole('main')
        .getByText(/probability|Grouped with/)
        .count(),
    ).toBe(0);
    const release = await holdSaves(page);
    await page.keyboard.press('s');
    await page.keyboard.press('n');
    const blind = await shownTitle(page);
    await page.keyboard.type('fSlips\n');
    await release();
    await did(page, `Labelled ${blind} blind`);
    await follow(page, 'Agreement');
    await see(page, '2 blind labels by 1 expert');
    expect((await download(page, 'blind-labels.csv')).text).toContain('Slips,blind,Administrator');
    await follow(page, 'History');
    await see(page, 'Undid: Ruled out');
  },
);

journey(
  'a cluster is named in part, split, dragged from, merged and put back; the map labels by lasso',
  async (page) => {
    await page.setViewportSize({ width: 1300, height: 1500 });
    await press(page, 'Open the demo course');
    await follow(page, 'Map');
    await page.getByRole('img', { name: /^Map of/ }).waitFor();
    const course = page.url().replace(/map$/, '');
    await visit(page, `${course}clusters?show=unnamed`);
    await page.getByRole('list', { name: 'Clusters' }).getByRole('link').first().click();
    await page
      .getByRole('region', { name: 'Co-selection' })
      .getByTitle(/\d+ of \d+ who chose/)
      .first()
      .waitFor();
    const members = page.getByRole('region', { name: 'Members' }).getByRole('article');
    const size = await members.count();

    const whole = page.url();
    const release = await holdSaves(page);
    await page.keyboard.type('j xj suu');
    expect(await members.count()).toBe(size - 2);
    await release();
    await expect.poll(() => members.count()).toBe(size);
    await lastChange(page).getByRole('status').waitFor({ state: 'detached' });

    await page.keyboard.type('j s');
    await did(page, /Split .* off/);
    const [split] = /\d+$/.exec(await lastChange(page).getByRole('status').textContent());
    await visit(page, `${course}clusters/${split}`);
    await page.keyboard.press('u');
    await page.waitForURL(whole);
    await expect.poll(() => members.count()).toBe(size);

    await page.keyboard.type('j j s');
    await did(page, 'Split 2 options off');
    await members.first().dragTo(page.getByText('A new cluster'), { sourcePosition: { x: 8, y: 8 } });
    await expect.poll(() => members.count()).toBe(size - 3);
    await page.getByRole('checkbox').first().check();
    await page.getByLabel('Name of the error').fill('Halves');
    await press(page, 'Name it');
    await see(page, `1 labelled, ${size - 4} proposed`);
    await press(page, `Accept all ${size - 4} proposed`);
    await did(page, `Labelled ${size - 4} options`);

    const cluster = page.url();
    await pick(page, 'g', 'carry');
    await did(page, 'Merged “Halves” into');
    await page.getByRole('heading', { name: /carry/ }).waitFor();
    const survivor = page.url();
    const forTeachers = (address) => address.replace('/clusters/', '/classes/all/errors/');
    await page.goto(forTeachers(cluster));
    await page.waitForURL(forTeachers(survivor));
    await visit(page, survivor);
    await page.keyboard.press('u');
    await did(page, `Labelled ${size - 4} options`);
    await visit(page, cluster);
    expect(await members.count()).toBe(size - 3);

    await visit(page, `${course}map?subject=Fractions`);
    const { x, y, width, height } = await page.getByRole('img', { name: /^Map of/ }).boundingBox();
    await page.mouse.move(x, y + height / 2);
    await page.mouse.move(x + width, y + height / 2, { steps: 40 });
    await see(page.getByRole('article'), 'Fractions');
    await page.keyboard.press('l');
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down();
    for (const corner of [
      [x + 5, y + height],
      [x + width / 2, y + height],
      [x + width / 2, y],
    ])
      await page.mouse.move(...corner);
    await page.mouse.up();
    const [lassoed] = /\d+/.exec(await page.getByRole('button', { name: /^Label \d+ as/ }).textContent());
    await pick(page, 'f', 'Lassoed');
    await did(page, `Labelled ${lassoed} options “Lassoed”`);

    // Options of several errors now share a name with one that the run backs.
    await visit(page, `${cluster}/add?q=Fractions`);
    await press(page.getByRole('article').first(), 'Move in');
    await did(page, /Moved|Labelled Q/);
    await visit(page, `${course}clusters`);
    await press(page, 'Run again with your decisions');
    await page.getByText('Wrong options that seem').getByRole('link', { name: 'run 2' }).waitFor();
    await visit(page, `${course}review/run`);
    await press(page.getByRole('article').filter({ hasText: 'Halves' }), 'Remove the label');
    await did(page, 'Ruled out “Halves”');
    await page.getByRole('link', { name: /Clusters that changed/ }).click();
    await see(page.getByRole('list', { name: 'Changed clusters' }), 'Joined:');
  },
);

journey(
  'the library and a question are edited without losing another’s edit, and images show',
  async (page) => {
    const course = await sampleCourse(page, 'Library');
    const rival = await page.context().newPage();
    const entry = (on) => on.getByRole('list', { name: 'Misconceptions' }).getByRole('listitem').first();
    for (const [on, note] of [
      [page, 'Use <b>counters</b>'],
      [rival, 'Use a number line'],
    ]) {
      await visit(on, `${course}library`);
      await press(entry(on), 'Edit');
      await on.getByLabel(/^Teaching note/).fill(note);
    }
    await rival.getByLabel(/^Description/).fill('Only the rival wrote this');
    await press(rival, 'Save');
    await did(rival, 'in the library');
    await rival.close();
    await press(page, 'Save');
    await see(page, 'Save again to replace it');
    await see(page, 'Teaching note: Use a number line');
    await press(page, 'Save');
    await see(page, 'Teaching note: Use <b>counters</b>');
    await see(page, 'Only the rival wrote this');
    await press(page, 'Add a misconception');
    await page.keyboard.type('unusual units\n');
    await did(page, 'Added “unusual units”');
    await press(entry(page), 'Archive');
    await did(page, 'Archived');
    expect((await download(page, 'misconceptions.csv')).text).toMatch(/Use <b>counters<\/b>,.*,yes/);

    await follow(page, 'Wording and images');
    const card = page.getByRole('article', { name: 'Question Q1', exact: true });
    await press(card, 'Edit');
    await card.getByLabel(/^Text/).fill('<script>x</script> \\(\\frac{1\\)');
    await press(card, 'Save');
    await did(page, 'Edited question Q1');
    await see(card.getByRole('paragraph'), '<script>x</script> \\(\\frac{1\\)');
    const buffer = fs.readFileSync('docs/images/cluster.png');
    await page
      .getByLabel('Upload images')
      .setInputFiles(['Q1.png', 'other.png'].map((name) => ({ name, mimeType: 'image/png', buffer })));
    await see(page, 'Stored images for 1 question. No question matches "other.png".');
    await expect
      .poll(() => card.getByAltText('The image of question Q1').evaluate((image) => image.naturalWidth))
      .toBeGreaterThan(0);
  },
);
