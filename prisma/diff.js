// Prints the SQL that takes the committed migrations to schema.prisma: nothing where they agree.
// Prisma's own `migrate` needs an engine that is not on npm; this is its WebAssembly build.
import fs from 'node:fs';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';

const read = (file) => fs.readFileSync(new URL(file, import.meta.url), 'utf8');

const wasm = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
const { instance } = await WebAssembly.instantiate(fs.readFileSync(wasm), {
  './schema_engine_bg.js': bindings,
});
bindings.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

const factory = new PrismaBetterSqlite3({ url: ':memory:' });
const migrated = await factory.connect();
for (const name of fs.readdirSync(new URL('migrations', import.meta.url)).sort()) {
  await migrated.executeScript(read(`migrations/${name}/migration.sql`));
}
factory.connect = async () => migrated;

const schema = process.argv[2] ? fs.readFileSync(process.argv[2], 'utf8') : read('schema.prisma');
const files = [{ path: 'schema.prisma', content: schema }];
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
