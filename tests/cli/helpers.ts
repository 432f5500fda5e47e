import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import Papa from 'papaparse';
import { afterAll, expect } from 'vitest';

export const COMMAND = path.resolve(import.meta.dirname, '../../bin/misstep.js');

/** A temporary folder in which the real command runs, as a user would run it. */
export function workplace(files = {}) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'misstep-cli-'));
  afterAll(() => fs.rmSync(cwd, { recursive: true }));
  const at = (name) => path.join(cwd, name);
  const text = (name) => fs.readFileSync(at(name), 'utf8');
  const write = (name, content) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  const env = { ...process.env, MISSTEP_DATA_DIR: at('data') };
  const run = (line) =>
    new Promise((resolve) =>
      execFile(process.execPath, [COMMAND, ...line.split(' ')], { cwd, env }, (error, stdout, stderr) =>
        resolve({ status: error ? error.code : 0, stdout, stderr }),
      ),
    );

  return {
    at,
    text,
    write,
    has: (name) => fs.existsSync(at(name)),
    list: (name) => fs.readdirSync(at(name)).sort(),
    rows: (name) => Papa.parse(text(name), { header: true, skipEmptyLines: true }).data,
    async succeed(line) {
      const result = await run(line);
      expect(result.status, result.stderr).toBe(0);
      return result;
    },
    async refuse(line, message) {
      const { status, stdout, stderr } = await run(line);
      expect([status, stdout]).toEqual([1, '']);
      expect(stderr).toMatch(message);
      expect(stderr).not.toMatch(/^\s+at /m);
    },
  };
}
