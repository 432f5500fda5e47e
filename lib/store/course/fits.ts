import type { Fit } from '@/lib/data/fit';
import { json, read, type Transaction } from '@/lib/store/db/connection';
import { pack, unpack } from '@/lib/store/db/packing';
import { changeCourse } from './change-course';

/** Replaces the course's fitted parameters. */
export async function saveFit(tx: Transaction, courseId: string, fit: Fit): Promise<void> {
  const { optionStart, keys, chosen, ability, ...models } = fit;
  await tx.fit.deleteMany({ where: { courseId } });
  await tx.fit.createMany({
    data: {
      courseId,
      optionStart: pack(optionStart),
      keys: pack(keys),
      chosen: pack(chosen),
      bias: pack(ability.bias),
      slope: pack(ability.slope),
      models: json(models),
    },
  });
  await changeCourse(tx, courseId, ['fit']);
}

export async function loadFit(courseId: string): Promise<Fit | undefined> {
  const row = await read().fit.findUnique({ where: { courseId } });
  if (!row) return undefined;
  return {
    ...(row.models as unknown as Pick<Fit, 'unevenness' | 'errors' | 'subjects'>),
    optionStart: unpack(row.optionStart, Int32Array),
    keys: unpack(row.keys, Int32Array),
    chosen: unpack(row.chosen, Int32Array),
    ability: { bias: unpack(row.bias, Float32Array), slope: unpack(row.slope, Float32Array) },
  };
}
