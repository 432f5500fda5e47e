import { outsideRequests, perProcess } from './process-state';

interface Branch {
  next?: WeakMap<object, Branch>;
  computed?: { value: unknown };
}

/** In the place of an argument that is undefined. */
const ABSENT = {};

/**
 * Computes once per list of objects, and forgets along with any of them. The data layer hands out the same object
 * until it changes. A failure is not kept, so the next request tries again.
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

/** The same for what is too large or slow for pages and routes each to have their own. */
export function sharedMemo<Keys extends (object | undefined)[], Value>(
  name: string,
  compute: (...keys: Keys) => Value,
): (...keys: Keys) => Value {
  return perProcess(name, () => memoByIdentity(compute));
}
