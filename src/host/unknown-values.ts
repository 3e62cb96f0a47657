// Reads values whose shape is not known, such as raw flags and other packages' data.

/**
 * Reads a nested property of an unvalidated value, such as raw flags or another package's data. Undefined if any step
 * is missing.
 */
export function peek(value: unknown, ...path: (string | number)[]): unknown {
  for (const key of path) value = (value as Record<string | number, unknown> | null | undefined)?.[key];
  return value;
}

/**
 * Tells whether a value is an object of plain data. An array is none, and nor is an instance of a class, such as one of
 * the operators with which v14 deletes or replaces a key.
 */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  // An object that was made in another window has that window's `Object.prototype`.
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Reads a number, or text such as "12", as an integer. Null for anything else. */
export function wholeNumber(value: unknown): number | null {
  const isNumeric = typeof value === "number" || (typeof value === "string" && value.trim() !== "");
  return isNumeric && Number.isInteger(Number(value)) ? Number(value) : null;
}
