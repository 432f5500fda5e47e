import fs from 'node:fs';
import path from 'node:path';
import { folderOf } from '@/bench/sizes';

/**
 * The files of a folder, or of a simulated course that is written into `scratch`. That one keeps every other label,
 * so that pages have both many labels to allow for and many options left to label.
 */
export async function filesOf(size: string, scratch: string): Promise<Record<string, Blob>> {
  const folder = folderOf(size, scratch);
  if (folder === scratch) {
    const labels = path.join(folder, 'labels.csv');
    const lines = fs.readFileSync(labels, 'utf8').split('\n');
    fs.writeFileSync(labels, lines.filter((_, i) => i % 2 === 0).join('\n'));
  }
  const files: Record<string, Blob> = {};
  for (const name of ['questions.csv', 'responses.csv', 'labels.csv'])
    if (fs.existsSync(path.join(folder, name))) files[name] = await fs.openAsBlob(path.join(folder, name));
  return files;
}
