import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { read, write } from '@/lib/store/db/connection';
import { openEngine } from '@/lib/store/db/engines/open-engine';
import { migrate } from '@/lib/store/db/migrate';
import { atTheEnd, cleanUp, scratchFolder } from '@/tests/harness/scratch';
import { scratchDatabase, TEST_SERVER } from '@/tests/harness/scratch-database';

const program = [...process.env.PATH.split(path.delimiter), '/usr/sbin']
  .map((folder) => path.join(folder, 'pgbouncer'))
  .find((file) => fs.existsSync(file));

afterAll(cleanUp);

/** Points Misstep at a new database, through a PgBouncer whose other settings are its defaults. */
async function throughPgBouncer(mode) {
  const database = await scratchDatabase();
  atTheEnd(database.drop);
  const [url, folder, probe] = [
    new URL(database.url),
    scratchFolder(),
    createServer().listen(0, '127.0.0.1'),
  ];
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');

  fs.chmodSync(folder, 0o755);
  fs.writeFileSync(path.join(folder, 'users'), `"${url.username}" "${decodeURIComponent(url.password)}"`);
  const settings = `[databases]\n* = host=${url.hostname} port=${url.port || 5432}\n[pgbouncer]\npool_mode = ${mode}
listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users`;
  fs.writeFileSync(path.join(folder, 'pgbouncer.ini'), settings);
  // It refuses to run as root.
  const pool = spawn(program, [...(process.getuid() === 0 ? ['-u', 'nobody'] : []), 'pgbouncer.ini'], {
    cwd: folder,
  });
  atTheEnd(() => pool.kill('SIGKILL'));
  await new Promise((resolve) => pool.stderr.on('data', (text) => text.includes('process up') && resolve()));

  url.host = `127.0.0.1:${port}`;
  Object.assign(process.env, { DATABASE_URL: url.href, MISSTEP_DATA_DIR: scratchFolder() });
}

describe.runIf(TEST_SERVER && program)('PgBouncer', () => {
  test('in session mode, carries migrations, locks, writes and a reader that cannot write', async () => {
    await throughPgBouncer('session');
    await migrate();
    const timeout = await write(async (tx) => {
      await tx.course.create({ data: { name: 'Pooled' } });
      return tx.$queryRaw`SELECT current_setting('idle_in_transaction_session_timeout') AS value`;
    });
    expect([timeout, await read().course.count()]).toEqual([[{ value: '2min' }], 1]);
    await expect(read().course.deleteMany()).rejects.toThrow('read-only');

    const lock = await (await openEngine()).lock();
    process.env.MISSTEP_DATA_DIR = scratchFolder();
    await expect((await openEngine()).lock()).rejects.toThrow('already running on the PostgreSQL');
    await lock.close();
  });

  test.each(['transaction', 'statement'])('in %s mode, is refused with the way out', async (mode) => {
    await throughPgBouncer(mode);
    await expect(migrate()).rejects.toThrow('pool_mode = session');
  });
});
