// What this user has done on a card and not stored. It is kept here because Foundry throws a message's element away
// whenever the message is updated.
import { getOrCompute } from "../../host/caches.ts";
import type { Person } from "../../store/flags/documents.ts";
import type { CheckRequest, Message } from "../../world/chat/card-data.ts";
import { trustedRequest } from "../../world/checks/request.ts";
import { cardStatus, isCounted } from "../../world/checks/status.ts";
import { dossierFactsOf, writtenFactsOf } from "../../world/facts/facts.ts";
import type { Alias } from "../../world/people/aliases.ts";
import { personAt } from "../../world/people/people.ts";
import type { ProgressModel } from "../changes/last-change.ts";
import { HiddenFacts } from "../facts/hidden-facts.ts";
import { InteractionState } from "../view/control.ts";
import { Pager } from "../view/pager.ts";
import type { OfferModel } from "./offer.ts";

/** A card about many people lists this many at first, and then a page more at a time. */
const FIRST_PAGE_SIZE = 5;
const PAGE_SIZE = 25;

export class CardState {
  readonly interaction = new InteractionState();
  /** The GM's changes to a check's request. They are written on the card when it is applied. */
  edits: Partial<CheckRequest> = {};
  readonly rows = new Pager(FIRST_PAGE_SIZE, PAGE_SIZE);
  /** The latest change by which the GM has told players of each NPC, from this card. With `wasUnseen`, it put them on the card. */
  readonly told = new Map<string, { id: string | undefined; wasUnseen?: true }>();
  /** The facts that an Insight card offers. Those that the GM has written come first, since secrets are among them. */
  readonly hiddenFacts = new HiddenFacts((npc) => [...writtenFactsOf(npc), ...dossierFactsOf(npc)]);
  /** The occupation, wants and open factions that a card offers once it has introduced an NPC, or told their name. */
  readonly introduction = new HiddenFacts(dossierFactsOf);
  /** The aliases that NPCs have seen through from this card, by the keys of both, each with its change and its cost. */
  readonly seenThrough = new Map<string, { offer: OfferModel; id: string }>();
  /** The change by which the name on the roller's token was taken for an alias, and what the roll counted for before. */
  tokenAlias: { id: string; aliasBefore: Alias | null } | null = null;
  /** The ids of the promises that have been made from this card. */
  readonly promised: string[] = [];
  /** The progress of an Undo that is under way. */
  progress: ProgressModel | null = null;
}

const states = new WeakMap<Message, CardState>();

export function cardStateOf(message: Message): CardState {
  return getOrCompute(states, message, () => new CardState());
}

/**
 * A card's request with the GM's edits, as Apply would take it from the card or from the editor. Once the check has
 * been applied, the edits are dropped and the stored request counts.
 */
export function requestAsEdited(message: Message, stored: CheckRequest): CheckRequest {
  const state = cardStateOf(message);
  const isApplied = (npc: Person | null): boolean => npc !== null && isCounted(cardStatus(message, stored, npc));
  if (Object.keys(state.edits).length > 0 && stored.npcs.map(personAt).some(isApplied)) state.edits = {};
  // An edit clears a field by making it undefined, and a stored request then has no such field.
  const { asks, alias, tokenName, ...request } = { ...trustedRequest(message, stored), ...state.edits };
  return { ...request, ...(asks && { asks }), ...(alias && { alias }), ...(tokenName && { tokenName }) };
}
