/** A stand-in for `Math.random` that repeats: Mulberry32. */
export function seeded(seed: number): () => number {
  return () => {
    let value = (seed = (seed + 0x6d2b79f5) | 0);
    value = Math.imul(value ^ (value >>> 15), value | 1);
    value ^= value + Math.imul(value ^ (value >>> 7), value | 61);
    return ((value ^ (value >>> 14)) >>> 0) / 2 ** 32;
  };
}
