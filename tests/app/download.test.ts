import { expect, test } from 'vitest';
import { download } from '@/app/_server/download';
import { toCsv } from '@/lib/formats/writers/write';

const csv = toCsv(['name'], [['=1+1'], ['a;=2'], ['two\nlines']]);

test('a simulated course’s CSV is marked in its name and in every row, and its cells stay guarded', async () => {
  const response = download({ simulated: true }, 'labels.csv', csv);
  expect(response.headers.get('content-disposition')).toContain('"simulated-labels.csv"');
  expect(await response.text()).toBe(
    `name,data\n"'=1+1",simulated\n"a;=2",simulated\n"two\nlines",simulated\n`,
  );
});

test('a real course’s files are left as they are', async () => {
  expect(await download({ simulated: false }, 'labels.csv', csv).text()).toBe(csv);
  expect(await download({ simulated: false }, 'metrics.json', { seed: 1 }).json()).toEqual({ seed: 1 });
});

test('a stamp heads its columns once and ends every row, however the file is cut', async () => {
  async function* pieces() {
    yield 'name\n"two\nlines"\n';
    yield '"say ""hi""\n"\n';
  }
  expect(await download({}, 'a.csv', pieces(), { run_seed: 3, run_settings: '=a, b' }).text()).toBe(
    `name,run_seed,run_settings\n"two\nlines",3,"'=a, b"\n"say ""hi""\n",3,"'=a, b"\n`,
  );
});
