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

/** Runs a task once every earlier task of the same lane has ended. */
export function withMutex<Result>(lane: string, task: () => Promise<Result>): Promise<Result> {
  const queue = perProcess(`lane.${lane}`, () => ({ last: Promise.resolve<unknown>(undefined) }));
  return outsideRequests(() => {
    const result = queue.last.then(task);
    queue.last = result.catch(() => undefined);
    return result;
  });
}

export const COURSES_KEPT = 4;

interface Entry {
  version: unknown[];
  value: Promise<unknown>;
}

const caches = () => perProcess('caches', () => new Map<string, Map<string, Entry>>());

/**
 * Keeps one version of something for each of the courses used last. What it returns must not be changed.
 * `version` is a value or a list of them, compared by identity. `load` gets the version that it replaces.
 */
export function cached<Value>(
  kind: string,
  courseId: string,
  version: unknown,
  load: (earlier?: Value) => Promise<Value>,
): Promise<Value> {
  const entries = caches().get(kind) ?? new Map<string, Entry>();
  caches().set(kind, entries);
  const wanted = [version].flat();
  let entry = entries.get(courseId);
  if (!entry?.version.every((part, i) => part === wanted[i])) {
    const earlier = entry?.value.catch(() => undefined) as Promise<Value | undefined> | undefined;
    entry = { version: wanted, value: outsideRequests(() => (earlier ? earlier.then(load) : load())) };
    const made = entry;
    // By then a later version may have taken its place.
    made.value.catch(() => entries.get(courseId) === made && entries.delete(courseId));
  }
  entries.delete(courseId);
  entries.set(courseId, entry);
  for (const oldest of [...entries.keys()].slice(0, -COURSES_KEPT)) entries.delete(oldest);
  return entry.value as Promise<Value>;
}

export function forgetCourse(courseId: string): void {
  for (const entries of caches().values()) entries.delete(courseId);
}
