import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { Logger, runMigrations } from 'graphile-worker';
import pg from 'pg';
import { InputError } from '@/lib/data/input-error';
import { log } from '@/lib/runtime/log';
import { LOCKS } from '@/lib/store/db/connection';
import { lockDataFolder } from '@/lib/store/db/data-folder';
import type { Migration } from '@/lib/store/db/installation';
import { StorageError } from '@/lib/store/db/storage-error';
import { copyToPostgresql, copyToSqlite } from './copy';
import type { DatabaseEngine } from './engine';
import {
  configure,
  connectTo,
  serverAddress,
  requireOwnSessions,
  schemaOf,
  withClient,
} from './postgresql-client';
import { migrateFile, using } from './sqlite';

const RECONNECT_MS = 2000;

export async function postgresql(url: string): Promise<DatabaseEngine> {
  await requireOwnSessions(url);
  const place = serverAddress(url);

  function inTransaction<Result>(mode: 'read' | 'write', work: (client: pg.Client) => Promise<Result>) {
    return withClient(url, async (client) => {
      await configure(client, await schemaOf(client));
      await client.query(mode === 'read' ? 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY' : 'BEGIN');
      if (mode === 'write') await client.query('SELECT pg_advisory_xact_lock($1)', [LOCKS.writing]);
      const result = await work(client);
      await client.query('COMMIT');
      return result;
    }).catch((error: unknown) => {
      if (!(error instanceof pg.DatabaseError)) throw error;
      throw new StorageError(`${place} refused, and is unchanged: ${error.message}.`);
    });
  }

  /** The lock goes with its connection, so it is taken again after PostgreSQL restarts. */
  async function holdLock(held: { client?: pg.Client; closed?: boolean }): Promise<void> {
    const client = await connectTo(url);
    const { rows } = await client.query<{ taken: boolean }>('SELECT pg_try_advisory_lock($1) AS taken', [
      LOCKS.dashboard,
    ]);
    if (!rows[0].taken) {
      await client.end();
      throw new InputError(`Misstep is already running on ${place}. To add a worker, run "misstep worker".`);
    }
    const regain = async (): Promise<void> => {
      if (held.closed) return;
      await setTimeout(RECONNECT_MS);
      await holdLock(held).catch(regain);
    };
    held.client = client.once('end', () => void regain());
  }

  return {
    place,
    version: () => inTransaction('read', versionIn),
    async migrate(migrations) {
      await inTransaction('write', (client) => migrateIn(client, migrations));
      await runMigrations(graphileOptions(url));
    },
    snapshot: (file, migrations) =>
      inTransaction('read', async (client) => {
        const applied = migrations.slice(0, await versionIn(client));
        await using(new Database(file), async (snapshot) => {
          migrateFile(snapshot, applied);
          await copyToSqlite(client, snapshot);
        });
      }),
    async replaceWith(file, migrations) {
      await inTransaction('write', async (client) => {
        await migrateIn(client, migrations);
        await using(new Database(file, { readonly: true }), (snapshot) => copyToPostgresql(snapshot, client));
      });
      await runMigrations(graphileOptions(url));
    },
    async lock() {
      const [folder, held] = [
        lockDataFolder(),
        { closed: false, client: undefined as pg.Client | undefined },
      ];
      await holdLock(held);
      return {
        close() {
          held.closed = true;
          folder.close();
          return held.client?.end();
        },
      };
    },
  };
}

export function graphileOptions(connectionString: string) {
  const logger = new Logger(() => (level: string, message) => {
    // What follows the first line is a stack or a failed query.
    if (level === 'error') log(`queue: ${message.split('\n')[0]}`);
  });
  return { connectionString, logger, maxPoolSize: 2 };
}

async function versionIn(client: pg.Client): Promise<number> {
  const { rows } = await client.query<{ name: string | null }>(`SELECT to_regclass('_migrations') AS name`);
  return rows[0].name ? (await client.query('SELECT FROM _migrations')).rows.length : 0;
}

async function migrateIn(client: pg.Client, migrations: Migration[]): Promise<void> {
  await client.query('CREATE TABLE IF NOT EXISTS _migrations (number integer PRIMARY KEY)');
  for (let i = await versionIn(client); i < migrations.length; i++) {
    await client.query(migrations[i].postgresql);
    await client.query('INSERT INTO _migrations VALUES ($1)', [i + 1]);
  }
}
