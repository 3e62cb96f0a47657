// Keeps token disposition in step with Affinity, where the GM has asked for that.
import { setting } from "../host/settings.ts";
import { attempt } from "../host/text.ts";
import { type Degree, median, rank } from "../rules/degrees.ts";
import { standing } from "../rules/standing.ts";
import { systemOwnsDisposition } from "../systems/active.ts";
import { unlessUnreadable } from "./changes.ts";
import { moment } from "./clock.ts";
import { queued } from "./commit.ts";
import { findPerson, isNpc, keyOf, party, type Person } from "./people.ts";
import { loadHolder } from "./store.ts";

/** An NPC's degree toward several people at once: the middle one. */
export function degreeToward(
  npc: Person,
  subjects: readonly Person[],
): { degree: Degree; mixed: boolean; temporary: boolean } {
  const keys = subjects.length > 0 ? subjects.map(keyOf) : [""];
  const holder = loadHolder(npc, ...keys);
  const now = moment();
  const standings = keys.map((key) => standing(holder, key, now));
  const degree = median(standings.map((each) => each.degree)) ?? "neutral";
  return {
    degree,
    mixed: standings.some((each) => each.degree !== degree),
    temporary: standings.some((each) => each.temporary === degree),
  };
}

/** Negative and Positive NPCs neither hinder nor offer help, so they count as neutral on the map. */
function dispositionFor(degree: Degree): CONST.TOKEN_DISPOSITIONS {
  const { HOSTILE, NEUTRAL, FRIENDLY } = CONST.TOKEN_DISPOSITIONS;
  if (rank(degree) <= rank("dislike")) return HOSTILE;
  return rank(degree) >= rank("friendly") ? FRIENDLY : NEUTRAL;
}

/** NPCs that the module holds nothing on keep their disposition: a goblin ambush is not Neutral. */
function wantedBy(token: TokenDocument.Implementation): CONST.TOKEN_DISPOSITIONS | null {
  const npc = token.disposition === CONST.TOKEN_DISPOSITIONS.SECRET ? null : findPerson(token);
  if (!npc || !isNpc(npc)) return null;
  const { relations, profile } = loadHolder(npc, ...party().map(keyOf));
  const isKnown = Object.keys(relations).length > 0 || profile.traits.default || profile.traits.faction;
  return isKnown ? dispositionFor(degreeToward(npc, party()).degree) : null;
}

export function syncDisposition(changed: Person | null): void {
  if (!game.user.isActiveGM || !setting("syncDisposition") || systemOwnsDisposition()) return;
  const base = findPerson(changed?.token?.baseActor ?? changed);
  const sync = async (): Promise<void> => {
    for (const scene of game.scenes) {
      const updates = scene.tokens
        .filter((token) => !changed || findPerson(token.baseActor) === base)
        .flatMap((token) => {
          const disposition = unlessUnreadable(() => wantedBy(token)) ?? token.disposition;
          return disposition === token.disposition ? [] : { _id: token.id, disposition };
        });
      if (updates.length > 0) await scene.updateEmbeddedDocuments("Token", updates);
    }
  };
  void attempt(() => queued("disposition", sync));
}
