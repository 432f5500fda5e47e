// Prints the SQL that takes the committed migrations to the schema: nothing where they agree.
// With --whole it prints the SQL from an empty database. A file name adds that file to the schema.
// Prisma's own `migrate` needs an engine that is not on npm; this is its WebAssembly build.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';

const read = (file) => fs.readFileSync(new URL(file, import.meta.url), 'utf8');
const list = (folder) => fs.readdirSync(new URL(folder, import.meta.url)).sort();
const { values, positionals } = parseArgs({
  options: { whole: { type: 'boolean' } },
  allowPositionals: true,
});

const wasm = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
const { instance } = await WebAssembly.instantiate(fs.readFileSync(wasm), {
  './schema_engine_bg.js': bindings,
});
bindings.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

const factory = new PrismaBetterSqlite3({ url: ':memory:' });
const migrated = await factory.connect();
for (const name of values.whole ? [] : list('migrations')) {
  await migrated.executeScript(read(`migrations/${name}/migration.sql`));
}
factory.connect = async () => migrated;

const files = [
  ...list('schema').map((path) => ({ path, content: read(`schema/${path}`) })),
  ...positionals.map((path) => ({ path, content: fs.readFileSync(path, 'utf8') })),
];
const engine = await bindings.SchemaEngine.new(
  { datamodels: files.map((file) => [file.path, file.content]) },
  () => {},
  bindMigrationAwareSqlAdapterFactory(factory),
);
const { stdout, exitCode } = await engine.diff({
  from: { tag: 'schemaDatasource', files, configDir: '.' },
  to: { tag: 'schemaDatamodel', files },
  script: true,
  exitCode: true,
  filters: { externalTables: [], externalEnums: [] },
});
if (exitCode !== 0) console.log(stdout.trim());
