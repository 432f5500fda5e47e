import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { perProcess } from '@/lib/runtime/process-state';

/** The folder of the checkout or the installed package. The launcher finds it for the pages, whose bundle cannot. */
export function programFolder(): string {
  return perProcess('program folder', () =>
    path.dirname(createRequire(import.meta.url).resolve('misstep/package.json')),
  );
}

export interface Migration {
  sqlite: string;
  postgresql: string;
}

/**
 * Oldest first. A database's version is the number of them that it has had, so nothing else in the folder may count:
 * not `.DS_Store`, nor a copy named "0001_initial 2".
 */
export function readMigrations(
  folder = path.join(/*turbopackIgnore: true*/ programFolder(), 'prisma', 'migrations'),
): Migration[] {
  const sql = (...parts: string[]) =>
    fs.readFileSync(path.join(/*turbopackIgnore: true*/ folder, ...parts), 'utf8');
  return fs
    .readdirSync(/*turbopackIgnore: true*/ folder)
    .filter((name) => /^\d+_\w+$/.test(name))
    .sort()
    .map((name) => ({ sqlite: sql(name, 'migration.sql'), postgresql: sql(name, 'postgresql.sql') }));
}
