/** Computes once per object, and forgets along with it. The data layer hands out the same object until it changes. */
export function derived<Key extends object, Rest extends unknown[], Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const values = new WeakMap<Key, Value>();
  return (key, ...rest) => {
    if (!values.has(key)) values.set(key, compute(key, ...rest));
    return values.get(key) as Value;
  };
}
