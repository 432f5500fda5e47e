import { spawn } from 'node:child_process';
import { once } from 'node:events';

export interface LaunchOptions {
  folder: string;
  port?: number;
  /** In the place of `--port`. */
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
  /** The program and its first arguments. */
  command?: string[];
}

export type Launched = ReturnType<typeof startMisstep>;

/**
 * Starts the real launcher, in a process group of its own as a terminal would. Its children share its output,
 * so `ended` resolves only once all of them are gone too.
 */
export function startMisstep(options: LaunchOptions) {
  const { folder, port = 0, args = ['--port', String(port)] } = options;
  const [program, ...first] = options.command ?? [process.execPath, 'bin/misstep.js'];
  const unset = { DATABASE_URL: '', MISSTEP_URL: '', MISSTEP_HOST: '', MISSTEP_DEBUG: '' };
  const child = spawn(program, [...first, ...args], {
    env: { ...process.env, ...unset, MISSTEP_DATA_DIR: folder, ...options.env },
    cwd: options.cwd,
    detached: process.platform !== 'win32',
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text: Buffer) => (output += text.toString()));
  const ended = once(child, 'close').then(([code]) => ({ code: code as number | null, output }));
  const started = new Promise((resolve) =>
    child.stdout.on('data', () => output.includes('Ctrl-C') && resolve(true)),
  );

  async function printed(pattern: RegExp): Promise<string> {
    await Promise.race([started, ended]);
    const found = pattern.exec(output)?.[1];
    if (found === undefined) throw new Error(`Misstep did not print ${String(pattern)}:\n${output}`);
    return found;
  }
  return {
    child,
    folder,
    ended,
    printed,
    output: () => output,
    address: () => printed(/Misstep is at (\S+)/),
    firstLink: () => printed(/(\S+\/join\/\S+)/),
  };
}
