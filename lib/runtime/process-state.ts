import { AsyncLocalStorage } from 'node:async_hooks';

/** One value for the whole process, although Next gives pages and routes each their own copy of a module. */
export function perProcess<Value>(name: string, create: () => Value): Value {
  const shared = globalThis as Record<symbol, Value | undefined>;
  return (shared[Symbol.for(`misstep.${name}`)] ??= create());
}

/**
 * A promise keeps alive the request that it was made in, and with it that request's copy of the course. Caches keep
 * promises, and Prisma those of its last hundred transactions. The launcher is the first to load this.
 */
export const outsideRequests = perProcess('first context', () => AsyncLocalStorage.snapshot());

/** Runs a task once every earlier task with the same `lane` has ended. It holds within this process only. */
export function withMutex<Result>(lane: string, task: () => Promise<Result>): Promise<Result> {
  const queue = perProcess(`lane.${lane}`, () => ({ last: Promise.resolve<unknown>(undefined) }));
  return outsideRequests(() => {
    const result = queue.last.then(task);
    queue.last = result.catch(() => undefined);
    return result;
  });
}
