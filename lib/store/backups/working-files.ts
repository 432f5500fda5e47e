// A restore, an export and an archive's import each work on a copy of students' data. None may leave it behind.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { dataFolder } from '@/lib/store/db/data-folder';

const folder = () => path.join(dataFolder(), 'working');

/** Deletes `file` when the work ends, or else the process. */
export async function deletingAfter<Result>(file: string, work: () => Promise<Result>): Promise<Result> {
  const remove = () => {
    for (const side of ['', '-journal', '-wal', '-shm'])
      if (fs.existsSync(file + side)) fs.rmSync(file + side);
  };
  process.once('exit', remove);
  try {
    return await work();
  } finally {
    process.off('exit', remove);
    remove();
  }
}

/** Gives `work` a new, empty file that only its owner can read. */
export function withWorkingFile<Result>(work: (file: string) => Promise<Result>): Promise<Result> {
  const file = path.join(folder(), `${process.pid}-${randomUUID()}.db`);
  fs.mkdirSync(folder(), { recursive: true, mode: 0o700 });
  fs.writeFileSync(file, '', { mode: 0o600 });
  return deletingAfter(file, () => work(file));
}

/** Deletes what processes that were killed have left. Each file's name begins with its process's id. */
export function sweepWorkingFiles(): void {
  for (const name of fs.existsSync(folder()) ? fs.readdirSync(folder()) : [])
    if (!isRunning(parseInt(name))) fs.rmSync(path.join(folder(), name), { force: true });
}

/** Deletes every working file. Only for a process that has just locked the data, when no other can be using one. */
export function clearWorkingFiles(): void {
  fs.rmSync(folder(), { recursive: true, force: true });
  // Where a restore of release 0.1 kept its copy.
  fs.rmSync(path.join(dataFolder(), 'restoring.db'), { force: true });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
