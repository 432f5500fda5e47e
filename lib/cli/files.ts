import * as fs from 'node:fs';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '@/lib/data/input-error';
import { onDisk, type Bytes, type InputFile } from '@/lib/formats/containers/bytes';
import { CLUTTER } from '@/lib/formats/containers/containers';
import { LIMITS } from '@/lib/formats/limits';
import { count } from '@/lib/formats/wording';

const BUFFER_CHARACTERS = 1 << 16;

/** A file, or every file in a folder and below it. */
export function filesAt(name: string): InputFile[] {
  return explained(`Cannot read ${name}`, () => {
    const stats = fs.statSync(name);
    // A pipe can be read only once.
    if (!stats.isDirectory()) return [{ name, bytes: stats.isFile() ? stored(name) : fs.readFileSync(name) }];
    const within = path.normalize(name).replace(/(?<=.)[/\\]$/, '');
    const files = fs
      .readdirSync(name, { recursive: true, encoding: 'utf8' })
      .filter((inner) => !inner.split(path.sep).some((part) => CLUTTER.test(part)))
      .map((inner) => `${within}${path.sep}${inner}`)
      .filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
    if (files.length > LIMITS.files)
      throw new InputError(`${name}: it holds more than ${count(LIMITS.files, 'file')}.`);
    return files.map((file) => ({ name: file, within, bytes: stored(file) }));
  });
}

/** The file is opened for each read, since a folder can hold more files than a process may keep open. */
function stored(name: string): Bytes {
  const { size: length } = fs.statSync(name);
  const subarray = (start: number, end: number) =>
    explained(`Cannot read ${name}`, () => {
      const descriptor = fs.openSync(name, 'r');
      try {
        return onDisk(descriptor, 0, length).subarray(start, end);
      } finally {
        fs.closeSync(descriptor);
      }
    });
  return { length, subarray };
}

/**
 * The folder that a command writes to. The constructor checks that it is writable, before any long work.
 * Files keep a temporary name until all are whole, so that a failure never leaves half a result.
 */
export class OutputFolder<Name extends string> {
  private readonly open = new Map<Name, { descriptor: number; waiting: string }>();

  constructor(
    private readonly folder: string,
    private readonly names: readonly Name[],
  ) {
    this.writing(() => {
      makeFolder(path.resolve(folder));
      for (const name of names) {
        if (this.stats(name)?.isDirectory())
          throw new InputError(`Cannot write ${this.path(name)}: it is a folder.`);
        fs.writeFileSync(this.draft(name), '');
        fs.rmSync(this.draft(name));
      }
    });
    process.once('exit', () => {
      for (const name of this.open.keys()) fs.rmSync(this.draft(name), { force: true });
    });
  }

  has(name: Name): boolean {
    return this.stats(name) !== undefined;
  }

  wouldReplace(file: string): boolean {
    const real = (name: string) => (fs.existsSync(name) ? fs.realpathSync(name) : undefined);
    return this.names.some((name) => this.has(name) && real(this.path(name)) === real(file));
  }

  append(name: Name, text: string | Iterable<string>) {
    const file = this.open.get(name) ?? {
      descriptor: this.writing(() => fs.openSync(this.draft(name), 'w')),
      waiting: '',
    };
    this.open.set(name, file);
    for (const piece of typeof text === 'string' ? [text] : text) {
      file.waiting += piece;
      if (file.waiting.length < BUFFER_CHARACTERS) continue;
      this.writing(() => fs.writeFileSync(file.descriptor, file.waiting));
      file.waiting = '';
    }
  }

  finish() {
    this.writing(() => {
      for (const { descriptor, waiting } of this.open.values()) {
        fs.writeFileSync(descriptor, waiting);
        fs.closeSync(descriptor);
      }
      for (const name of this.open.keys()) fs.renameSync(this.draft(name), this.path(name));
    });
    this.open.clear();
  }

  private readonly path = (name: Name) => path.join(this.folder, name);
  private readonly draft = (name: Name) => `${this.path(name)}.partial`;
  private readonly stats = (name: Name) => fs.statSync(this.path(name), { throwIfNoEntry: false });

  private writing<Result>(action: () => Result): Result {
    return explained(`Cannot write to ${this.folder}`, action);
  }
}

/** Node's `recursive` option loops forever on file systems that report "no such file" although the parent exists. */
function makeFolder(folder: string) {
  if (fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  if (path.dirname(folder) !== folder) makeFolder(path.dirname(folder));
  fs.mkdirSync(folder);
}

/** Turns the system's refusal into a message for the user. */
function explained<Result>(attempt: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const { errno, code } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    const cause =
      code === 'EEXIST' ? 'it is a file, not a folder' : (getSystemErrorMap().get(errno)?.[1] ?? code);
    throw new InputError(`${attempt}: ${cause ?? errno}.`);
  }
}
