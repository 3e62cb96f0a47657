// Keeps token disposition in step with Affinity, where the GM has asked for that.
import { setting } from "../../host/settings.ts";
import { attempt } from "../../host/text.ts";
import { type Degree, rank } from "../../rules/degrees.ts";
import { systemOwnsDisposition } from "../../systems/active.ts";
import { unlessUnreadable } from "../changes/notices.ts";
import { queued } from "../changes/commit.ts";
import { glanceToward } from "./glance.ts";
import { findPerson, isNpc, keyOf, party, type Person } from "./people.ts";
import { loadHolder } from "../storage/store.ts";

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
  return isKnown ? dispositionFor(glanceToward(npc, party()).degree) : null;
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
