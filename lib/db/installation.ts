import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

/** The folder of the checkout or the installed package. */
export const ROOT = path.dirname(createRequire(import.meta.url).resolve('misstep/package.json'));

export interface Migration {
  sqlite: string;
  postgresql: string;
}

/** Oldest first. A database's version is the number of them that it has had. */
export function readMigrations(): Migration[] {
  const folder = path.join(ROOT, 'prisma', 'migrations');
  const sql = (...parts: string[]) => fs.readFileSync(path.join(folder, ...parts), 'utf8');
  return fs
    .readdirSync(folder)
    .sort()
    .map((name) => ({ sqlite: sql(name, 'migration.sql'), postgresql: sql(name, 'postgresql.sql') }));
}
