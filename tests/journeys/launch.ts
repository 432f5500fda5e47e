import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';
import { startMisstep } from '@/bench/drills/dashboard';

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'misstep-journey-'));
const launched = [];

afterAll(async () => {
  for (const { child } of launched) child.kill();
  await Promise.all(launched.map(({ ended }) => ended));
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

export const newFolder = () => fs.mkdtempSync(path.join(scratch, 'folder-'));

/** Starts Misstep until the test file ends. */
export function launch({ folder = newFolder(), ...options } = {}) {
  const misstep = startMisstep({ folder, ...options });
  launched.push(misstep);
  return misstep;
}
