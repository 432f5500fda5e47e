// What every connection to PostgreSQL has in common. Settings are made by statements once it is open, because
// PgBouncer refuses a connection that brings them along.
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { StorageError } from '@/lib/store/db/storage-error';

/** Without the password. */
export function serverAddress(url: string): string {
  const parsed = URL.parse(url);
  return `the PostgreSQL database${parsed ? ` at ${parsed.host}${parsed.pathname}` : ''}`;
}

export async function connectTo(url: string): Promise<pg.Client> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000, keepAlive: true });
  // The next query fails with it.
  client.on('error', () => undefined);
  await client.connect().catch((error: unknown) => {
    const { message, code = '' } = error as NodeJS.ErrnoException;
    throw new StorageError(
      `Misstep cannot connect to ${serverAddress(url)} (${message || code}). Check DATABASE_URL.`,
    );
  });
  return client;
}

/** Closing the connection rolls back whatever was not committed. */
export async function withClient<Result>(url: string, work: (client: pg.Client) => Promise<Result>) {
  const client = await connectTo(url);
  return work(client).finally(() => client.end());
}

/**
 * The schema that holds Misstep's tables, or else the one in which this user's new tables go. `public` comes first:
 * its data must still be found after a schema named after the user has been put ahead of it on the search path.
 */
export async function schemaOf(client: pg.Client): Promise<string> {
  const { rows } = await client.query<{ schema: string }>(
    `SELECT coalesce(
       (SELECT schemaname FROM pg_tables
        WHERE tablename IN ('_migrations', 'Course') AND schemaname = ANY(current_schemas(false))
        GROUP BY schemaname HAVING count(*) = 2
        ORDER BY schemaname <> 'public', array_position(current_schemas(false), schemaname) LIMIT 1),
       current_schema(), 'public') AS schema`,
  );
  return rows[0].schema;
}

export async function configure(client: pg.ClientBase, schema: string, settings: object = {}): Promise<void> {
  await client.query('SELECT set_config(key, value, false) FROM json_each_text($1)', [
    { search_path: pg.escapeIdentifier(schema), ...settings },
  ]);
}

/** Prisma names the schema in each query, and would take `public` if it were not told. */
export function prismaAdapter(url: string, max: number, settings: object) {
  const config = { connectionString: url, max, connectionTimeoutMillis: 30_000, allowExitOnIdle: true };
  return Object.assign(new PrismaPg(config), {
    async connect() {
      const schema = await withClient(url, schemaOf);
      const onConnect = (client: pg.ClientBase) => configure(client, schema, settings);
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool awaits it, whatever its types say.
      return new PrismaPg({ ...config, onConnect }, { schema }).connect();
    },
  });
}

/** A pool that lends connections by the transaction would hand Misstep's locks and settings to other clients. */
export function requireOwnSessions(url: string): Promise<void> {
  const sessionOf = async (client: pg.Client) =>
    (await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid')).rows[0].pid;
  return withClient(url, (one) =>
    withClient(url, async (other) => {
      const [first, others, again] = [await sessionOf(one), await sessionOf(other), await sessionOf(one)];
      if (first === again && first !== others) return;
      throw new StorageError(
        `Connections to ${serverAddress(url)} are shared between clients, and Misstep needs its own. Set pool_mode = session in PgBouncer, or give DATABASE_URL the address of PostgreSQL itself.`,
      );
    }),
  );
}
