import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'misstep-journey-'));
const launched = [];

afterAll(async () => {
  for (const { child } of launched) child.kill();
  await Promise.all(launched.map(({ ended }) => ended));
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

export const newFolder = () => fs.mkdtempSync(path.join(scratch, 'folder-'));

/**
 * Starts the real launcher, in a process group of its own as a terminal would. Its children share its output,
 * so `ended` resolves only once all of them are gone too.
 */
export function launch({ folder = newFolder(), port = 0 } = {}) {
  const child = spawn(process.execPath, ['bin/misstep.js', '--port', String(port)], {
    env: { ...process.env, MISSTEP_DATA_DIR: folder },
    detached: process.platform !== 'win32',
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const ended = once(child, 'close').then(([code]) => ({ code, output }));
  const printed = new Promise((resolve) => {
    child.stdout.on('data', () => {
      const address = /Misstep is at (\S+)\n/.exec(output);
      if (address) resolve(address[1]);
    });
  });
  const address = () => Promise.race([printed, ended.then(() => Promise.reject(new Error(output)))]);
  launched.push({ child, ended });
  return { child, folder, ended, address };
}
