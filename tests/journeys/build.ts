import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const ELSEWHERE = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** Runs once before the journeys: finds the browser and builds the pages. */
export default function setUp(project) {
  const onPath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => NAMES.map((name) => path.join(folder, name)));
  const { MISSTEP_CHROMIUM: chosen, CI } = process.env;
  const browser = (chosen ? [chosen] : [...onPath, ...ELSEWHERE]).find((file) => fs.existsSync(file));
  const advice = 'Install Chromium, or name its program in MISSTEP_CHROMIUM.';
  if (!browser && CI) throw new Error(`The browser journeys must run under CI. ${advice}`);

  project.provide('browser', browser);
  execFileSync(process.execPath, ['bin/build.js', 'pages'], { stdio: 'inherit' });
  return () => {
    if (!browser) console.warn(`Skipped the browser journeys: no Chromium was found. ${advice}`);
  };
}
