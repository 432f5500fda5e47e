import fs from 'node:fs';

const folder = new URL('schema/', import.meta.url);

/**
 * The whole schema as one text. It is written for SQLite, and PostgreSQL's is derived from it.
 * @param {'sqlite' | 'postgresql'} provider
 */
export function schemaFor(provider) {
  const files = fs
    .readdirSync(folder)
    .filter((name) => name.endsWith('.prisma'))
    .sort();
  const schema = files.map((name) => fs.readFileSync(new URL(name, folder), 'utf8')).join('\n');
  if (provider === 'sqlite') return schema;
  return (
    schema
      .replace('provider = "sqlite"', 'provider = "postgresql"')
      .replace('"../../lib/store/db/generated"', '"./postgresql"')
      // The default, jsonb, would reorder each object's keys.
      .replace(/^ +\w+ +Json\b\??/gm, '$& @db.Json')
  );
}
