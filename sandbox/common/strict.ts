/** Asked of any value by `await`, JSON and test tools. */
const PROBES = new Set(["then", "toJSON", "asymmetricMatch", "$$typeof", "nodeType"]);

export function unmodelled(what: string): never {
  throw new Error(`The sandbox does not model ${what}.`);
}

/** Makes reading a missing member throw. The trap sits on the prototype, so members that exist stay fast. */
export function strict<T extends object>(name: string, members: T): T {
  const trap = new Proxy(
    {},
    {
      get: (base, key) =>
        typeof key === "symbol" || key in base || PROBES.has(key)
          ? Reflect.get(base, key)
          : unmodelled(`${name}.${key}`),
    },
  );
  return Object.setPrototypeOf(members, trap) as T;
}
