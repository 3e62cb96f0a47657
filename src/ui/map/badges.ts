// Draws a badge on each NPC's token, with their degree toward the selected characters, or else toward the party.
import template from "../../../templates/map/badges.hbs";
import { stepOf } from "../../host/rule-set.ts";
import { setting } from "../../host/settings.ts";
import type { Person } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { PARTY, selectedCharacters, subjectsOf } from "../../world/attitudes/toward.ts";
import { subjectFor } from "../../world/people/aliases.ts";
import { findPerson } from "../../world/people/people.ts";
import { isListedNpc } from "../../world/people/roles.ts";
import { type AttitudeSummary, summariseRelations } from "../../world/summaries/attitude-summary.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { type AttitudeSummaryModel, attitudeSummaryModel } from "../attitudes/summary.ts";
import { View } from "../view/view.ts";

interface BadgeModel extends AttitudeSummaryModel {
  id: string;
  x: number;
  y: number;
  /**
   * Whether the NPC is Neutral only by inheritance. The badge is then just an icon, since a room full of goblins has no
   * need of the word on each.
   */
  untouched: boolean;
}

interface BadgesModel {
  badges: BadgeModel[];
}

let view: View | null = null;

const topOf = ({ x, y, w }: Token.Implementation): { x: number; y: number } => ({ x: x + w / 2, y });

/** Sums up an NPC's attitude toward whomever they take the selected characters for or, with none, toward the party. */
function summaryFor(npc: Person, selected: readonly Person[]): AttitudeSummary {
  const subjects = selected.length > 0 ? selected.map((character) => subjectFor(npc, character)) : subjectsOf(PARTY);
  return summariseRelations(loadState(npc, ...subjects), subjects);
}

function badgesModel(): BadgesModel {
  const selected = selectedCharacters();
  const badges = (canvas.tokens?.placeables ?? []).flatMap((token) => {
    const npc = token.visible ? findPerson(token) : null;
    if (!npc || !isListedNpc(npc)) return [];
    const summary = unlessUnreadable(() => summaryFor(npc, selected));
    if (!summary) return [];
    const untouched = summary.follows && summary.degree === stepOf("neutral");
    return { ...attitudeSummaryModel(summary, nameOf(npc)), ...topOf(token), id: token.id ?? "", untouched };
  });
  return { badges };
}

export const redrawBadges = (): void => view?.drawSoon();

/** Moves a token's badge along with it. This is called on every frame of a move, so it redraws nothing. */
export function moveBadge(token: Token.Implementation): void {
  const badge = token.isPreview ? null : view?.root.querySelector<HTMLElement>(`[data-key="${token.id}"]`);
  const { x, y } = topOf(token);
  if (badge) Object.assign(badge.style, { left: `${x}px`, top: `${y}px` });
}

/** Puts the badges on the map or takes them off, as the setting says. */
export function showBadges(): void {
  const layer = game.user.isGM && setting("badges") && canvas.ready && canvas.hud?.element;
  if (!layer) {
    view?.root.remove();
    view = null;
  } else if (view?.root.parentElement !== layer) {
    view ??= new View({ template, model: badgesModel });
    layer.prepend(view.root);
    view.wake();
  }
}
