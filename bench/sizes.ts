import { misstep } from './command-line';

/** Options of `misstep simulate`. `platform` is the size of the whole Eedi data set, and `tenth` a tenth of it. */
export const SIZES: Record<string, string | undefined> = {
  class: '--students 150 --questions 40 --responses-per-student 40',
  school: '--students 4900 --questions 950 --responses-per-student 286 --subjects 30',
  tenth: '--students 11900 --questions 2760 --responses-per-student 126 --subjects 30 --subject-run 10',
  platform: '--students 119000 --questions 27600 --responses-per-student 126 --subjects 300 --subject-run 10',
};

/** A named size is simulated into `scratch`. Anything else is a folder already. */
export function folderOf(size: string, scratch: string): string {
  const options = SIZES[size]?.split(' ');
  if (options) misstep('simulate', '--out', scratch, ...options);
  return options ? scratch : size;
}
