import { setting } from "../../host/settings.ts";
import { type Standing, standing } from "../../rules/standing.ts";
import type { Holder } from "../../rules/state.ts";
import { type Clearance, clearance, viewStanding } from "../../rules/view.ts";
import { moment } from "../time/clock.ts";
import { loadHolder } from "./holder.ts";
import { keyOf, type Person, personAt } from "./people.ts";

export function clearanceOn(holder: Holder, subject: string | null, user: User.Implementation = game.user): Clearance {
  const ownsSubject = subject !== null && !user.isGM && personAt(subject)?.testUserPermission(user, "OWNER") === true;
  return clearance({ gm: user.isGM, ownsSubject }, holder.traits.shown, setting("playersSee"));
}

/** An NPC's standing as a user may see it. */
export function seenStanding(npc: Person, subject: Person, user: User.Implementation = game.user): Standing | null {
  const key = keyOf(subject);
  const holder = loadHolder(npc, key);
  return holder.npc ? viewStanding(standing(holder, key, moment()), clearanceOn(holder, key, user)) : null;
}
