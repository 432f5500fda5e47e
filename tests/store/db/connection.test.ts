import { AsyncLocalStorage } from 'node:async_hooks';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import v8 from 'node:v8';
import vm from 'node:vm';
import { expect, test } from 'vitest';
import { memoByIdentity } from '@/lib/runtime/memoize';
import { databaseAddress } from '@/lib/runtime/settings';
import { authorize } from '@/lib/store/accounts/access';
import { createCourse } from '@/lib/store/course/courses';
import { asWriter, postgresUrl, read, write } from '@/lib/store/db/connection';
import { admin } from '@/tests/store/fixture';
import { addOne } from './rival-writer';

const count = (name) => read().course.count({ where: { name } });

test('a write made during another’s transaction survives its rollback, and the rolled-back row is never seen', async () => {
  let opened;
  const open = new Promise((resolve) => (opened = resolve));
  const doomed = write(async (tx) => {
    await tx.course.create({ data: { name: 'doomed' } });
    opened();
    await setTimeout(100);
    throw new Error('rolled back');
  }).catch((error) => error.message);

  await open;
  const kept = createCourse(admin, { name: 'kept' });
  expect(await count('doomed')).toBe(0);
  expect(await doomed).toBe('rolled back');
  await kept;
  expect([await count('doomed'), await count('kept')]).toEqual([0, 1]);
});

test('the reading client cannot write', async () => {
  await expect(read().course.create({ data: { name: 'stray' } })).rejects.toThrow(/read-?only/);
});

test('reading and then writing loses nothing while another process does the same', async () => {
  const { id } = await createCourse(admin, { name: 'counter' });
  const child = spawn(process.execPath, ['--import=tsx', 'tests/store/db/rival-writer.ts', id]);
  const ended = once(child, 'exit');
  await once(child.stdout, 'data');

  await Promise.all(Array.from({ length: 50 }, () => addOne(id)));
  expect(await ended).toEqual([0, null]);
  expect(await read().course.findUnique({ where: { id } })).toMatchObject({ lastNumber: 100 });
});

test.skipIf(postgresUrl())(
  'on a full disk a write says so and leaves nothing, and works once there is room',
  async () => {
    const limit = (pages) => asWriter((writer) => writer.$queryRawUnsafe(`PRAGMA max_page_count = ${pages}`));
    const large = () =>
      write(async (tx) => {
        const { id } = await tx.course.create({ data: { name: 'large' } });
        await tx.image.create({ data: { courseId: id, file: 'a', bytes: new Uint8Array(1e6) } });
      });
    await limit(1);
    await expect(large()).rejects.toThrow('is full, so nothing was saved');
    expect(await count('large')).toBe(0);
    await limit(1e6);
    await large();
    expect(await count('large')).toBe(1);
  },
);

test('no part of a database’s address is left to the driver’s defaults', () => {
  const partial = [
    '',
    'misstep',
    'postgresql://',
    'postgresql:///misstep',
    'postgresql://db.test',
    'postgresql://u@/m',
  ];
  for (const address of partial)
    expect(() => databaseAddress(address), address).toThrow('name a host and a database');
  for (const address of ['postgres://u:p@db.test:6000/m', 'postgresql:///m?host=/run/folder'])
    expect(databaseAddress(address)).toBe(address);
});

test('neither a transaction nor a kept value keeps the request that it was made in', async () => {
  const request = new AsyncLocalStorage();
  const held = async () => request.getStore();
  const seen = await request.run('a request', () =>
    Promise.all([held(), write(held), memoByIdentity(held)()]),
  );
  expect(seen).toEqual(['a request', undefined, undefined]);
});

test('two people’s reads of the same moment do not keep their request', async () => {
  const { id } = await createCourse(admin, { name: 'shared' });
  const request = new AsyncLocalStorage();
  const held = await request.run({}, async () => {
    await Promise.all(['one', 'other'].map((user) => authorize({ ...admin, id: user }, id, 'read')));
    return new WeakRef(request.getStore());
  });
  await setTimeout(10);
  v8.setFlagsFromString('--expose-gc');
  vm.runInNewContext('gc')();
  expect(held.deref()).toBeUndefined();
});

test('a derived value is computed again after it has failed, and then kept', async () => {
  let tries = 0;
  const value = memoByIdentity(async () => (++tries === 1 ? Promise.reject(new Error('once')) : tries));
  await expect(value(admin)).rejects.toThrow('once');
  expect([await value(admin), await value(admin)]).toEqual([2, 2]);
});
