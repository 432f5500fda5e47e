import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** Options of `misstep simulate`. */
export const SIZES: Record<string, string | undefined> = {
  class: '--students 150 --questions 40 --responses-per-student 40',
  school: '--students 4900 --questions 950 --responses-per-student 286 --subjects 30',
  platform: '--students 119000 --questions 27600 --responses-per-student 126 --subjects 300',
};

/**
 * The files of a folder, or of a simulated course that is written into `scratch`. That one keeps every other label,
 * so that pages have both many labels to allow for and many options left to label.
 */
export async function filesOf(size: string, scratch: string): Promise<Record<string, Blob>> {
  const options = SIZES[size]?.split(' ');
  const folder = options ? scratch : size;
  if (options) {
    execFileSync(process.execPath, ['bin/misstep.js', 'simulate', '--out', folder, ...options]);
    const labels = path.join(folder, 'labels.csv');
    const lines = fs.readFileSync(labels, 'utf8').split('\n');
    fs.writeFileSync(labels, lines.filter((_, i) => i % 2 === 0).join('\n'));
  }
  const files: Record<string, Blob> = {};
  for (const name of ['questions.csv', 'responses.csv', 'labels.csv'])
    if (fs.existsSync(path.join(folder, name))) files[name] = await fs.openAsBlob(path.join(folder, name));
  return files;
}
