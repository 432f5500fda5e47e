import { setTimeout } from 'node:timers/promises';
import { write } from '@/lib/store/db/connection';

/** Reads, waits, then writes: two of these at once lose an update unless they take turns. */
export const addOne = (id) =>
  write(async (tx) => {
    const { lastNumber } = await tx.course.findUniqueOrThrow({ where: { id } });
    await setTimeout(3);
    await tx.course.update({ where: { id }, data: { lastNumber: lastNumber + 1 } });
  });

if (process.argv[1] === import.meta.filename) {
  for (let i = 0; i < 50; i++) {
    await addOne(process.argv[2]);
    if (i === 0) console.log('ready');
    await setTimeout(2);
  }
}
