import { outsideRequests, perProcess } from './process-state';

interface Branch {
  next?: WeakMap<object, Branch>;
  computed?: { value: unknown };
}

/** The key for an argument that is undefined, since a WeakMap takes only objects. */
const ABSENT = {};

/**
 * Computes once for each combination of argument objects, and drops the value when any of them is garbage-
 * collected.
 * A snapshot's parts are such objects, so what is computed from one lasts as long as it does. A failure is not
 * kept.
 */
export function memoByIdentity<Keys extends (object | undefined)[], Value>(
  compute: (...keys: Keys) => Value,
): (...keys: Keys) => Value {
  const root: Branch = {};
  return (...keys) => {
    let branch = root;
    for (const key of keys) {
      const branches = (branch.next ??= new WeakMap<object, Branch>());
      branch = branches.get(key ?? ABSENT) ?? {};
      branches.set(key ?? ABSENT, branch);
    }
    return (branch.computed ?? fill(branch, () => compute(...keys))).value as Value;
  };
}

function fill(branch: Branch, compute: () => unknown) {
  return outsideRequests(() => {
    const value = compute();
    if (value instanceof Promise) value.catch(() => delete branch.computed);
    return (branch.computed = { value });
  });
}

/** Like `memoByIdentity`, with one store for the whole process. Otherwise pages and routes each have their own. */
export function sharedMemo<Keys extends (object | undefined)[], Value>(
  name: string,
  compute: (...keys: Keys) => Value,
): (...keys: Keys) => Value {
  return perProcess(name, () => memoByIdentity(compute));
}
