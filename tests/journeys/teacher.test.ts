import { expect } from 'vitest';
import { Random } from '@/lib/data/random';
import { checkPage, createCourse, download, follow, journey, press, see, settled, upload } from './browser';

const ERROR = 'Adds the tops & bottoms';
const HOLDERS = ['Ann Lee', '<i>Bo</i>', '=Cy', 'Dee', 'Eve', 'Finn', 'Gus', 'Hal'];
const JARGON = /\b(cluster|model|train(ing)?|epoch|loss|probability|embedding|run \d)/i;

const csv = (name, lines) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(lines.join('\n')) });
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);

// A is right throughout, but Q20's key says D. B shows the error in Q1 to Q12.
const BANK = [
  csv('questions.csv', [
    'question,correct_option,subjects,text,option_A,option_B,option_C,option_D',
    ...range(1, 20).map(
      (q) =>
        `Q${q},${q === 20 ? 'D' : 'A'},${q <= 12 ? 'Fractions' : 'Angles'},What is \\(x_{${q}}\\)?,1,2,3,4`,
    ),
  ]),
  csv('labels.csv', ['question,option,misconception', ...range(1, 12).map((q) => `Q${q},B,${ERROR}`)]),
];

/** Four classes of 28, with eight holders in each. `cured` is the class whose holders have shed the error. */
function answers(questions, day, cured) {
  const random = new Random(questions[0]);
  return range(0, 111).flatMap((s) => {
    const className = `7${'ABCD'[Math.floor(s / 28)]}`;
    const holds = s % 28 < HOLDERS.length && className !== cured;
    const skill = s % 2 ? 0.95 : 0.35;
    return questions.map((q) => {
      const otherwise =
        random.uniform() < skill ? 'A' : (q <= 12 ? 'CD' : 'BCD')[random.below(q <= 12 ? 2 : 3)];
      return [HOLDERS[s] ?? `Pupil ${s}`, `Q${q}`, holds && q <= 12 ? 'B' : otherwise, className, day];
    });
  });
}

const responses = (rows, columns = 5) =>
  csv(
    'responses.csv',
    [['student', 'question', 'option', 'class', 'timestamp'], ...rows].map((row) =>
      row.slice(0, columns).join(),
    ),
  );
const FIRST_WEEKS = [
  ...answers(range(1, 3), '2026-03-02'),
  ...answers([4, 5, 6, ...range(13, 20)], '2026-03-09'),
];

async function start(page, name, file) {
  await createCourse(page, name);
  await upload(page, [file, ...BANK]);
  await see(page, /Added 20 questions/);
  await follow(page, 'Classes');
}

async function check(page, heading) {
  await see(page, heading);

  expect(await page.getByRole('main').innerText()).not.toMatch(JARGON);
  await checkPage(page);
}

const list = (page, name) => page.getByRole('list', { name, exact: true });
const row = (page, name) => list(page, 'Students').getByRole('listitem').filter({ hasText: name }).first();

journey(
  'a teacher finds what to reteach and to whom, reteaches it, and sees that it worked',
  async (page) => {
    await start(page, 'Year 7', responses(FIRST_WEEKS));
    await check(page, 'Open a class');
    await page.getByRole('link', { name: /^7A/ }).click();
    await check(page, 'Students here show');
    const overview = page.url();
    await see(list(page, 'Errors').getByRole('listitem').first(), /8 of 28 students/);

    await list(page, 'Errors').getByRole('link', { name: ERROR }).click();
    await row(page, 'Dee').getByRole('link', { name: 'chose it on 6 of 6 chances' }).click();
    await expect.poll(() => list(page, 'Answers').getByText('This error').count()).toBe(6);
    await check(page, '29%: 32 of 112');
    await press(page, 'Dismiss');
    await see(page, 'Dismissed by a teacher');
    await row(page, 'Eve')
      .getByRole('link', { name: /chose it/ })
      .click();
    await press(page, 'Confirm');
    await see(page, 'Confirmed by a teacher');
    await page.reload();
    await settled(page);
    const { text } = await download(page, 'Download CSV');
    for (const line of ['Eve,7A,confirmed,6,6', 'Dee,7A,dismissed,6,6', `"'=Cy",7A,likely,6,6`])
      expect(text).toContain(line);

    await follow(page, 'Heat map');
    await check(page, 'Blank: no chance');
    await page.getByLabel('To', { exact: true }).fill('2026-03-02');
    await press(page, 'Filter');
    await see(page.getByRole('row', { name: /Ann Lee/ }), '3/3');
    await follow(page, 'Sort by student');
    await page
      .getByRole('columnheader', { name: 'Sort by student' })
      .and(page.locator('[aria-sort]'))
      .waitFor();
    expect((await download(page, 'Download CSV')).text).toMatch(/Ann Lee,7A,1,likely \(3 of 3\)/);

    await follow(page, 'Quiz');
    await check(page, 'Teacher’s key');
    await see(list(page, 'Key'), 'new to them');
    await page.emulateMedia({ media: 'print' });
    expect(await page.getByRole('button').count()).toBe(0);
    await page.emulateMedia({ media: 'screen' });

    await follow(page, 'Reteach');
    await page.getByText('Record that you retaught it').first().click();
    await page.getByLabel('Retaught on').first().fill('2026-03-01');
    await press(page, 'Record');
    await see(page, 'Nobody showed this error before that day');
    await page.getByLabel('Retaught on').first().fill('2026-03-10');
    await press(page, 'Record');
    await see(page, 'None of them has had a chance');

    page.on('dialog', (dialog) => dialog.accept());
    const lesson = page.getByRole('article', { name: /^Retaught on/ });
    await lesson.getByText('7 students').click();
    await press(lesson, 'Finn was absent');
    await see(lesson, '6 students');
    await press(lesson, 'Gus was absent');
    await see(lesson, '5 students');
    await press(lesson, 'Remove this record');
    await lesson.waitFor({ state: 'detached' });
    await press(page, 'Undo');
    await see(page, 'Gus was absent on');
    await press(page, 'Undo');
    await lesson.getByText('6 students').click();
    await lesson.getByLabel('A student who was there too').selectOption({ label: 'Finn' });
    await press(lesson, 'Add');
    await see(lesson, '7 students');

    await follow(page, 'Data');
    await upload(page, [responses(answers(range(7, 12), '2026-03-16', '7A'))]);
    await see(page, /672 responses/);
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setViewportSize({ width: 390, height: 800 });
    await page.goto(`${overview}/reteach`);
    await check(page, 'It helped');
    await see(page, '0%: 0 of 42 chances');
    await page.goto(overview);
    await check(page, 'Students here used to show these');
  },
);

journey(
  'a course without classes or dates: a student, hidden names, a merge, a class and a key',
  async (page) => {
    const twice = FIRST_WEEKS.map(([name, q, ...rest]) => [
      name === 'Ann Lee' && /^Q[1-3]$/.test(q) ? 'Lee Ann' : name,
      q,
      ...rest,
    ]);
    await start(page, 'Club', responses(twice, 3));
    await see(page, /33 of 113 students/);
    await follow(page, 'Roster');
    await check(page, 'Is someone listed twice?');
    await follow(page, 'Ann Lee');
    await check(page, 'chose it on 3 of 3 chances');
    await see(list(page, 'Subjects'), 'Angles');
    await see(page.getByRole('article', { name: /option B/ }), ERROR);

    page.on('dialog', (dialog) => dialog.accept());
    await follow(page, 'Name and records');
    await press(page, 'Merge in');
    await check(page, 'is merged in');
    await follow(page, 'Answers');
    await check(page, 'Newest first');
    expect((await download(page, 'Download CSV')).text.match(/^Ann Lee,Q\d,B,wrong/gm)).toHaveLength(6);

    const [student, course] = [page.url().replace('/answers', ''), page.url().replace(/\/students.*/, '')];
    const NAMES = /Ann Lee|Lee Ann|Pupil \d/;
    const otherTab = await page.context().newPage();
    await otherTab.goto(`${course}/classes/all/errors/1`);
    await otherTab.getByRole('searchbox').fill('Ann Lee');
    await press(otherTab, 'Search');
    await otherTab.getByRole('link', { name: 'Showing it 1', exact: true }).waitFor();
    await settled(otherTab);
    const searched = otherTab.url();
    expect(searched).not.toMatch(/Ann/);

    const hide = page.getByRole('switch', { name: 'Hide names' });
    await hide.click();
    await page.getByRole('heading', { name: /^\w{4}-\w{4}$/ }).waitFor();
    await otherTab.getByRole('link', { name: 'Showing it 32', exact: true }).waitFor();
    expect(await otherTab.getByRole('searchbox').inputValue()).toBe('');
    expect(await otherTab.getByRole('main').innerText()).not.toMatch(NAMES);
    await otherTab.close();
    await page.goBack();
    await see(page, 'is merged in');
    expect(await page.getByRole('main').innerText()).not.toMatch(NAMES);
    const pages = ['', '/heat-map', '/reteach', '/roster', '/errors/1', '/downloads/groups.csv'].map(
      (end) => `${course}/classes/all${end}`,
    );
    for (const address of [
      ...pages,
      searched,
      `${student}/record`,
      `${student}/privacy/student.json`,
      `${course}/questions/1?class=all`,
      `${course}/clusters/1/students`,
    ]) {
      const reply = await page.request.get(address);
      expect([reply.status(), NAMES.test(await reply.text())], address).toEqual([200, false]);
    }
    await hide.click();
    await page.getByRole('heading', { name: 'Ann Lee' }).waitFor();
    expect(await hide.isChecked()).toBe(false);

    await follow(page, 'All students');
    await follow(page, 'Roster');
    await page.getByLabel('Name of the new class').fill('Tuesdays');
    await press(page, 'Add class');
    await follow(page, 'See all students');
    await page.getByLabel('Tick Ann Lee').check();
    await page.getByLabel('Move the ticked students to').selectOption({ label: 'Tuesdays' });
    await press(page, 'Move');
    await page.getByRole('row', { name: /Ann Lee Tuesdays 14/ }).waitFor();

    await follow(page, 'Questions');
    await page.getByRole('link', { name: 'Check the key 1' }).click();
    await check(page, 'Key may be wrong');
    await follow(page, 'Question Q20');
    await check(page, /The key may be wrong/);
    await page.getByLabel('Correct option').selectOption({ label: 'A' });
    await press(page, 'Save key');
    await page.getByText('The key may be wrong').waitFor({ state: 'detached' });
    await see(list(page, 'Options').getByRole('listitem').first(), '✓ Correct');
  },
);
