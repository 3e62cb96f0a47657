// FNV-1a hashes that worlds store, so neither may ever change. The browser's own digests are missing from a server
// that is reached by plain HTTP.
import fnv1aOfBytes from "@sindresorhus/fnv1a";
import fnv1aOfUnits from "fnv1a";

/** Hashes a text's UTF-16 units to 32 bits, and appends the text's length. */
export const hash32 = (text: string): string => `${fnv1aOfUnits(text).toString(36)}x${text.length}`;

/** Hashes a text's UTF-8 bytes to 64 bits. The result is always 13 characters long. */
export const hash64 = (text: string): string => fnv1aOfBytes(text, { size: 64 }).toString(36).padStart(13, "0");
