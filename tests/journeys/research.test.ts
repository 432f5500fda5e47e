import fs from 'node:fs';
import { expect } from 'vitest';
import { checkPage, createCourse, download, follow, journey, press, see, upload } from './browser';

journey('a researcher compares models and clusterings, and takes the results away', async (page) => {
  await createCourse(page, 'Study');
  await upload(
    page,
    ['responses', 'questions', 'labels'].map((name) => `public/samples/${name}.csv`),
  );
  await follow(page, 'Research');
  const models = page.getByRole('region', { name: 'Compare models' });
  await models.waitFor();
  await checkPage(page);
  for (const box of await models.locator('[name=model]').all()) {
    await box.setChecked(['nrm', 'ncf', 'bkt'].includes(await box.getAttribute('value')));
  }
  await models.getByLabel('Folds').fill('2');
  await press(page, 'Compare models');
  await page.getByText('Finished', { exact: true }).waitFor();
  await see(page, 'as in the BKT comparison');
  await checkPage(page);

  const { fingerprint, evaluations } = JSON.parse((await download(page, 'results.json')).text);
  const accuracy = evaluations.find(({ model }) => model === 'ncf').accuracy.toFixed(4);
  expect((await download(page, 'results.tex')).text).toContain(accuracy);
  expect((await download(page, 'results.csv')).text).toMatch(
    new RegExp(`ncf,cf,option,2,macroF1,.*${fingerprint}`),
  );
  const [chart] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Save as SVG: Calibration' }).first().click(),
  ]);
  expect(fs.readFileSync(await chart.path(), 'utf8')).toMatch(
    new RegExp(`^<svg xmlns=.*${fingerprint}.*NCF`),
  );

  await page.getByRole('row', { name: 'NCF' }).getByRole('link', { name: accuracy }).first().click();
  await see(page, 'Responses tested');
  await see(
    page,
    'misstep evaluate responses.csv questions.csv --model ncf --setup cf --task option --folds 2',
  );
  await checkPage(page);
  expect((await download(page, 'predictions.csv')).text).not.toContain('Simulated');

  await follow(page, 'Research');
  await page.getByLabel('The paper’s recipe').uncheck();
  await page.getByLabel('Values of k').fill('auto, two');
  await press(page, 'Compare clusterings');
  await see(page, 'must be a whole number');
  await page.getByLabel('Values of k').fill('Auto; 2');
  await press(page, 'Compare clusterings');
  await page.getByRole('rowheader', { name: 'Ignores brackets' }).waitFor();
  await checkPage(page);

  await follow(page, 'Research');
  await follow(page, 'Two runs side by side');
  await page.getByLabel('On the left').selectOption('comparison-1');
  await press(page, 'Show');
  await page.getByRole('row', { name: `Fingerprint ${fingerprint} ${fingerprint} same` }).waitFor();
  await checkPage(page);
});
