// Remembers the disposition that a token had before the module first set it. The flag stores it as `was`.
import { MODULE } from "../../host/module.ts";
import { peek } from "../../host/unknown-values.ts";
import { wrap } from "../../store/schemas/schemas.ts";

export function originalDisposition(token: TokenDocument.Implementation): CONST.TOKEN_DISPOSITIONS | null {
  const value = peek(token, "flags", MODULE, "disposition", 0, "was");
  return Object.values(CONST.TOKEN_DISPOSITIONS).find((each) => each === value) ?? null;
}

/** Makes the part of a token's update that remembers a disposition or, with null, forgets it. */
export const originalDispositionUpdate = (was: number | null): object => ({
  [`flags.${MODULE}.disposition`]: was === null ? [] : wrap({ was }),
});
