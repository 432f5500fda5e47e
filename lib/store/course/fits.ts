import type { Fit } from '@/lib/data/fit';
import { cached } from '@/lib/runtime/process-state';
import type { Course } from '@/lib/store/accounts/access';
import { json, read, type Transaction } from '@/lib/store/db/connection';
import { pack, unpack } from '@/lib/store/db/packing';

/** In the place of the course's last one. */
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
  await tx.course.update({ where: { id: courseId }, data: { fitVersion: { increment: 1 } } });
}

export function loadFit(course: Course): Promise<Fit | undefined> {
  return cached('fit', course.id, course.fitVersion, async () => {
    const row = await read().fit.findUnique({ where: { courseId: course.id } });
    if (!row) return undefined;
    return {
      ...(row.models as unknown as Pick<Fit, 'unevenness' | 'errors' | 'subjects'>),
      optionStart: unpack(row.optionStart, Int32Array),
      keys: unpack(row.keys, Int32Array),
      chosen: unpack(row.chosen, Int32Array),
      ability: { bias: unpack(row.bias, Float32Array), slope: unpack(row.slope, Float32Array) },
    };
  });
}
