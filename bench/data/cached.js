/** `make`, called once for each list of arguments. Callers share the result, and must not change it. */
export function cached(make) {
  const results = new Map();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!results.has(key)) results.set(key, make(...args));
    return results.get(key);
  };
}
