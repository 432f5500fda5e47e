import { expect } from 'vitest';
import { demoCourse } from '@/lib/analysis/simulator/demo/course';
import { Spool } from '@/lib/formats/containers/bytes';
import { openContainers } from '@/lib/formats/containers/containers';
import { readCourse } from '@/lib/formats/read-course';
import { checkPage, follow, journey, press, see, settled } from './browser';

async function choosePassword(page, link, password) {
  await page.goto(link);
  await settled(page);
  await checkPage(page);
  await page.getByLabel('Password').fill(password);
  await press(page, 'Save and sign in');
}

async function signIn(page, password) {
  await settled(page);
  await page.getByLabel('Email address').fill('Tess@School.test');
  await page.getByLabel('Password').fill(password);
  await press(page, 'Sign in');
}

journey(
  'a teacher is invited, given a class, reset and removed',
  async (page, { dashboard, signedOutPage }) => {
    const tess = await signedOutPage();
    await tess.goto(await dashboard.firstLink());
    await see(tess, 'This link no longer works');

    await press(page, 'Open the demo course');
    await page.waitForURL(/clusters/);
    await follow(page, 'Misstep');
    await follow(page, 'Administration');
    await page.getByLabel('Name', { exact: true }).fill('Tess Teacher');
    await page.getByLabel('Email address').fill('tess@school.test');
    await press(page, 'Invite');
    const invitation = await page.getByLabel('The link').inputValue();
    await checkPage(page);
    await choosePassword(tess, invitation, 'her first password');
    await see(tess, 'You have no course yet');

    await page.getByRole('link', { name: /Tess Teacher/ }).click();
    await page.locator('summary').click();
    await page.getByLabel('Teacher').check();
    await page.getByRole('group', { name: 'Classes' }).getByRole('checkbox').first().check();
    await press(page, 'Save roles');
    await see(page, 'teacher of');
    await checkPage(page);

    await tess.reload();
    await tess.getByRole('link', { name: /Simulated/ }).click();
    await see(tess, 'Open a class');
    expect(await tess.getByRole('list', { name: 'Classes' }).getByRole('link').count()).toBe(1);
    const classes = tess.url();
    await follow(tess, 'Your account');
    await press(tess, 'Sign out');
    await tess.waitForURL(/sign-in/);

    await press(page, 'Make a link');
    await choosePassword(tess, await page.getByLabel('The link').inputValue(), 'her second password');
    await follow(tess, 'Your account');
    await tess.getByLabel('Present password').fill('her second password');
    await tess.getByLabel('New password').fill('her third password');
    await press(tess, 'Change password');
    await see(tess, 'Your password has been changed');
    await checkPage(tess);
    await tess.context().clearCookies();

    await tess.goto(classes);
    await signIn(tess, 'her second password');
    await see(tess, 'The address or the password is wrong');
    await checkPage(tess);
    await signIn(tess, 'her third password');
    await tess.waitForURL(classes);

    // The end of the demo's run redraws her page, which would lead to the sign-in by itself.
    await see(tess, 'Open a class');
    await tess.getByText('still searching').waitFor({ state: 'detached', timeout: 90_000 });
    page.once('dialog', (dialog) => dialog.accept());
    await press(page, 'Remove this account');
    await see(page, 'Invite someone');
    await follow(tess, 'Questions');
    await tess.waitForURL(/sign-in\?next=.*questions$/);
    await tess.close();
  },
);

journey(
  'two experts label blind, their agreement is measured, and an export keeps their labels apart',
  async (page, { signedOutPage }) => {
    await follow(page, 'Administration');
    await page.getByLabel('Name', { exact: true }).fill('Eve Expert');
    await page.getByLabel('Email address').fill('eve@school.test');
    await press(page, 'Invite');
    const eve = await signedOutPage();
    await choosePassword(eve, await page.getByLabel('The link').inputValue(), 'her own password');
    await see(eve, 'You have no course yet');
    await page.getByRole('link', { name: /Eve Expert/ }).click();
    await page.locator('summary').click();
    await page.getByLabel('Expert').check();
    await press(page, 'Save roles');
    await see(page.locator('summary'), /expert/i);

    await eve.reload();
    const course = await eve.getByRole('link', { name: /Simulated/ }).getAttribute('href');
    for (const [expert, names] of [
      [page, ['Slips', 'Slips', 'Guesses', 'Guesses']],
      [eve, ['Slips', 'Slips', 'Guesses', 'Slips']],
    ]) {
      await expert.goto(new URL(`${course}/review/blind`, expert.url()).href);
      await settled(expert);
      for (const name of names) {
        const option = await expert.getByRole('article').getAttribute('aria-label');
        await expert.keyboard.press('f');
        await expert.getByRole('combobox', { name: /^Find a/ }).fill(name);
        await expert.getByRole('listbox').getByRole('option', { name }).first().click();
        await expert.getByRole('article', { name: option, exact: true }).waitFor({ state: 'detached' });
      }
    }
    await follow(eve, 'Agreement');
    await see(eve, '8 blind labels by 2 experts');
    // Three of four agree, and two would by chance.
    const figures = eve.getByRole('row', { name: /Eve Expert/ }).getByRole('cell');
    expect((await figures.allTextContents()).map(parseFloat)).toEqual([4, 75, 0.5, 0]);
    await eve.close();

    // The course's archive imports back with the labels that stand, and not with Eve's dissent.
    const fetched = async (file) =>
      (await page.request.get(new URL(`${course}/${file}`, page.url()).href)).body();
    const spool = new Spool();
    const { tables } = await openContainers(
      [{ name: 'course.zip', bytes: await fetched('settings/course.zip') }],
      spool,
    );
    const [archived, shown] = [
      readCourse(tables),
      readCourse([
        ...tables.filter(({ name }) => name.endsWith('questions.csv')),
        { name: 'labels.csv', bytes: await fetched('downloads/labels.csv') },
      ]),
    ];
    spool.close();
    expect(archived.labels).toEqual(shown.labels);
    expect(archived.data.answer).toHaveLength(demoCourse().data.answer.length);
  },
);

journey(
  'a student and then their course are exported and erased, and the course alone is restored',
  async (page) => {
    await follow(page, 'Administration');
    await follow(page, 'Backups and erasures');
    await press(page, 'Make a backup now');
    await see(page, 'Made by hand');
    await follow(page, 'Misstep');
    await page.getByRole('link', { name: /Simulated/ }).click();
    await page.getByRole('list', { name: 'Classes' }).getByRole('link').first().click();
    await follow(page, 'Roster');
    await page.locator('a[href*="/students/"]').first().click();
    await follow(page, 'Export or erase');
    await see(page, 'Download their data');
    await checkPage(page);
    const [student, name] = [page.url(), await page.getByRole('heading', { level: 1 }).textContent()];
    const exported = await (await page.request.get(`${student}/student.json`)).json();
    expect(exported.records).toMatchObject([{ name }]);
    expect(exported.responses.length).toBeGreaterThan(10);

    page.once('dialog', (dialog) => dialog.accept());
    await press(page, 'Erase this student');
    await see(page, `Student ${exported.records[0].pseudonym}`);
    await see(page, 'Gone from the database');
    await checkPage(page);
    await page.goto(student);
    await see(page, 'There is nothing at this address');

    await page.goto(student.replace(/students.*/, 'settings'));
    await settled(page);
    await checkPage(page);
    await page.getByLabel('to confirm').fill('Another course');
    await press(page, 'Erase this course');
    await see(page, 'That is not this course’s name');
    await page
      .getByLabel('to confirm')
      .fill(await page.getByLabel('Course name', { exact: true }).inputValue());
    await press(page, 'Erase this course');
    await see(page, 'A whole course');

    await page.getByRole('region', { name: 'Backups' }).getByRole('link').first().click();
    const [saved] = await Promise.all([page.waitForEvent('download'), follow(page, 'Download')]);
    await follow(page, 'Backups and erasures');
    await page.getByLabel('Upload a backup').setInputFiles(await saved.path());
    await page.getByRole('checkbox', { name: /Not here now/ }).check();
    await checkPage(page);
    await press(page, 'Restore the ticked courses');
    await follow(page, 'Open it');
    await see(page, `all ${demoCourse().data.students.length - 1} students together`);
  },
);
