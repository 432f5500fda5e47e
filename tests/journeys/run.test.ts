import { expect } from 'vitest';
import { createCourse, download, follow, journey, press, see, simulated, upload } from './browser';

journey('a run shows its progress and loss curve, and can be cancelled', async (page) => {
  // Large enough that the run goes on long after its first epoch.
  const file = simulated('--students', '2000', '--questions', '600', '--responses-per-student', '150');
  await createCourse(page, 'Whole school');
  await upload(page, [file('responses'), file('questions')]);
  await follow(page, 'Run 1');
  await page.getByRole('img', { name: /loss by epoch/ }).waitFor();
  expect(Number(await page.getByRole('progressbar').getAttribute('aria-valuenow'))).toBeGreaterThan(0);
  await press(page, 'Cancel run');
  await see(page, 'This run was cancelled');
  await follow(page, 'Clusters');
  await see(page, 'No run has finished yet');
});

journey('the demo is one click away, says that it is simulated, and suggests labels', async (page) => {
  await press(page, 'Open the demo course');
  await page.getByRole('list', { name: 'Clusters' }).getByText('students likely').first().waitFor();
  await page.getByRole('banner').getByText('Simulated', { exact: true }).waitFor();
  const before = await download(page, 'labels.csv');
  expect(before.name).toBe('simulated-labels.csv');

  await follow(page, 'Review');
  await follow(page, 'Unlabelled options');
  await page.getByRole('heading', { name: 'Unlabelled options' }).waitFor();
  const suggested = page
    .getByRole('article')
    .filter({ has: page.getByRole('list', { name: 'Suggestions' }) });
  const pinned = async (card) =>
    page.getByRole('article', { name: await card.getAttribute('aria-label'), exact: true });
  const rejecting = await pinned(suggested.first());
  const rejected = await rejecting
    .getByRole('button', { name: /^Reject/ })
    .first()
    .getAttribute('aria-label');
  await press(rejecting, rejected);
  await rejecting.getByRole('button', { name: rejected, exact: true }).waitFor({ state: 'detached' });

  const accepting = await pinned(suggested.first());
  await accepting
    .getByRole('button', { name: /^Accept/ })
    .first()
    .click();
  await accepting.waitFor({ state: 'detached' });

  const naming = await pinned(page.getByRole('article').first());
  await press(naming, 'Label as…');
  await page.getByRole('dialog').getByRole('combobox').fill('Guesses');
  await page.getByRole('option', { name: 'New misconception “Guesses”' }).click();
  await naming.waitFor({ state: 'detached' });

  await follow(page, 'Clusters');
  const { text } = await download(page, 'labels.csv');
  expect(text.split('\n')).toHaveLength(before.text.split('\n').length + 2);
  expect(text).toContain('Guesses,simulated');
});
