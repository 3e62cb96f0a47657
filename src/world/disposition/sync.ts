// Keeps token disposition in step with Affinity, if the GM has turned that setting on.
import { runAndReport } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { setting } from "../../host/settings.ts";
import { type Degree, rank } from "../../rules/basics/degrees.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { systemOwnsDisposition } from "../../systems/active.ts";
import type { StaleListener } from "../events/stale.ts";
import { subjectFor } from "../people/aliases.ts";
import { party } from "../people/lists.ts";
import { findPerson } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { summariseRelations } from "../summaries/attitude-summary.ts";
import { originalDisposition, originalDispositionUpdate } from "./original.ts";

type Token = TokenDocument.Implementation;

/** Maps a degree to a disposition. Negative and Positive NPCs neither hinder nor help, so they count as neutral. */
function dispositionFor(degree: Degree): CONST.TOKEN_DISPOSITIONS {
  const { HOSTILE, NEUTRAL, FRIENDLY } = CONST.TOKEN_DISPOSITIONS;
  if (rank(degree) <= rank("dislike")) return HOSTILE;
  return rank(degree) >= rank("friendly") ? FRIENDLY : NEUTRAL;
}

/**
 * Makes the update that a token needs, or returns null if it needs none. It goes by whom the NPC takes the characters
 * for. An NPC with no attitude, default or faction keeps their own disposition, or gets it back, so that a goblin
 * ambush does not turn neutral.
 */
function updateFor(token: Token): object | null {
  const npc = token.disposition === CONST.TOKEN_DISPOSITIONS.SECRET ? null : findPerson(token);
  if (!npc || !isNpc(npc)) return null;
  const subjects = party().map((character) => subjectFor(npc, character));
  const state = loadState(npc, ...subjects, ...party().map(keyOf));
  const { relations, traits } = state;
  const original = originalDisposition(token);
  const hasAffinity = Object.keys(relations).length > 0 || traits.default !== null || traits.faction !== null;
  if (!hasAffinity)
    return original === null ? null : { _id: token.id, disposition: original, ...originalDispositionUpdate(null) };
  const disposition = dispositionFor(summariseRelations(state, subjects).degree);
  return disposition === token.disposition
    ? null
    : { _id: token.id, disposition, ...originalDispositionUpdate(original ?? token.disposition) };
}

/** What has changed since the last pass began: anything at all, some actors' records, or only some tokens. */
let due: { all: boolean; actors: Set<Person | null>; tokens: Set<Token> } | null = null;

/** Updates the tokens that are due, with one write for each scene. */
async function sync(): Promise<void> {
  const { all, actors, tokens } = due ?? { all: false, actors: new Set(), tokens: new Set<Token>() };
  due = null;
  const scenes =
    all || actors.size > 0 ? game.scenes.contents : [...new Set([...tokens].flatMap(({ parent }) => parent ?? []))];
  const isDue = (token: Token): boolean =>
    all || tokens.has(token) || (actors.size > 0 && actors.has(findPerson(token.baseActor)));
  for (const scene of scenes) {
    const updates = scene.tokens.filter(isDue).flatMap((token) => unlessUnreadable(() => updateFor(token)) ?? []);
    if (updates.length > 0) await scene.updateEmbeddedDocuments("Token", updates as never);
  }
}

/** Notes what has changed, and queues a pass over the tokens unless one is waiting. Only the active GM does this. */
export const syncDisposition: StaleListener = (changed, placed) => {
  if (!game.user.isActiveGM || !setting("syncDisposition") || systemOwnsDisposition()) return;
  if (!due) void runAndReport(() => enqueue("disposition", sync));
  due ??= { all: false, actors: new Set(), tokens: new Set() };
  if (placed) for (const token of placed) due.tokens.add(token);
  else if (changed?.token) due.tokens.add(changed.token);
  else if (changed) due.actors.add(findPerson(changed));
  else due.all = true;
};
