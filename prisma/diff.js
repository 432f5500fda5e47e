// Prints the SQL that takes the committed migrations to the schema: nothing where they agree.
// Prisma's own `migrate` needs an engine that is not on npm; this is its WebAssembly build.
//
//   --postgresql URL   for PostgreSQL, given a database that the migrations have been applied to
//   --whole            the SQL from an empty database
//   FILE               adds a file to the schema
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';
import { schemaFor } from './providers.js';

const migrations = new URL('migrations/', import.meta.url);
const { values, positionals } = parseArgs({
  options: { postgresql: { type: 'string' }, whole: { type: 'boolean' } },
  allowPositionals: true,
});

const wasm = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
const { instance } = await WebAssembly.instantiate(fs.readFileSync(wasm), {
  './schema_engine_bg.js': bindings,
});
bindings.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

async function migratedSqlite() {
  const factory = new PrismaBetterSqlite3({ url: ':memory:' });
  const database = await factory.connect();
  for (const name of values.whole
    ? []
    : fs
        .readdirSync(migrations)
        .filter((entry) => /^\d{4}_/.test(entry))
        .sort()) {
    await database.executeScript(fs.readFileSync(new URL(`${name}/migration.sql`, migrations), 'utf8'));
  }
  factory.connect = async () => database;
  return factory;
}

function postgresql(connectionString) {
  // The driver would fill in what is missing from defaults of its own.
  if (!/^postgres(ql)?:\/\/([^/]*@)?[^/@:?][^/@?]*\/[^?]/.test(connectionString))
    throw new Error('--postgresql takes an address with a host and a database.');
  const pool = new pg.Pool({ connectionString, allowExitOnIdle: true });
  const query = pool.query.bind(pool);
  // The adapter does not know the one-byte type that PostgreSQL's catalogue uses.
  pool.query = async (...args) => {
    const result = await query(...args);
    for (const field of result.fields ?? []) {
      if (field.dataTypeID === pg.types.builtins.CHAR) field.dataTypeID = pg.types.builtins.TEXT;
    }
    return result;
  };
  return new PrismaPg(pool);
}

async function diff(provider, adapter) {
  const added = positionals.map((file) => fs.readFileSync(file, 'utf8'));
  const files = [{ path: 'schema.prisma', content: [schemaFor(provider), ...added].join('\n') }];
  const engine = await bindings.SchemaEngine.new(
    { datamodels: files.map((file) => [file.path, file.content]) },
    () => {},
    bindMigrationAwareSqlAdapterFactory(adapter),
  );
  const { stdout, exitCode } = await engine.diff({
    from: values.whole ? { tag: 'empty' } : { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: provider === 'sqlite' ? [] : ['public._migrations'], externalEnums: [] },
  });
  return exitCode === 0 ? '' : `${stdout.trim()}\n`;
}

if (values.postgresql !== undefined) {
  process.stdout.write(await diff('postgresql', postgresql(values.postgresql)));
} else {
  process.stdout.write(await diff('sqlite', await migratedSqlite()));
}
