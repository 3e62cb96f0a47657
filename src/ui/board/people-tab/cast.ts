// The model of the Cast layout: portrait cards under faction banners. Only the shelves near the screen are drawn.
import { keyOf, type Person } from "../../../store/flags/documents.ts";
import { factionKey } from "../../../store/schemas/keys.ts";
import { type Toward } from "../../../world/attitudes/toward.ts";
import { emblemOf, profileText } from "../../../world/factions/profile.ts";
import { subjectMeant } from "../../../world/people/aliases.ts";
import { occupationOf } from "../../../world/people/dossier.ts";
import type { Emblem } from "../../../world/people/heraldry.ts";
import { factionFollowedBy, membershipsOf } from "../../../world/people/memberships.ts";
import { personOrFactionAt } from "../../../world/people/people.ts";
import { type AttitudeSummaryModel, attitudeSummaryModel, relationTitle } from "../../attitudes/summary.ts";
import { type NpcModel, npcModel } from "./items.ts";
import { bottomOf, cardsAcross, CAST_SIZES, type Shelf } from "./shelves.ts";
import { type CellPosition, type PeopleTabState, summaryToward } from "./state.ts";
import { knowsAliasText } from "./subjects.ts";

interface BannerModel {
  /** The key of the group, and that of its faction. Those who are in none have no faction. */
  group: string;
  faction: string | null;
  name: string;
  emblem: Emblem | null;
  goal: string;
  count: number;
  selected: boolean;
  /** The first of the grid's columns that it stands over, counted from 1. */
  column: number;
  span: number;
}

interface CardModel extends NpcModel {
  occupation: string;
  /** Whether the NPC is in the banner's faction in secret. */
  secret: boolean;
  /** Null if the NPC's records cannot be read, and then `problem` says why. */
  summary: AttitudeSummaryModel | null;
  problem: string | null;
  /** Whom the attitude is toward. For an alias that the NPC `knows`, that is its character. */
  toward: Toward;
  knows: string | null;
}

export interface CastModel {
  shelves: { row: number; top: number; banners: BannerModel[]; cards: CardModel[] }[];
  across: number;
  sizes: typeof CAST_SIZES;
  height: number;
}

function cardModel(state: PeopleTabState, npc: Person, position: CellPosition): CardModel {
  const toward = subjectMeant(npc, state.toward);
  const model = npcModel(state, npc, position);
  const attitudes = state.roster.attitudesOf(npc);
  const followed = factionFollowedBy(npc);
  const isReadable = typeof attitudes !== "string";
  return {
    ...model,
    toward,
    knows: knowsAliasText(npc, state.toward),
    occupation: occupationOf(npc),
    secret: membershipsOf(npc).some(({ id, secret }) => secret && id === followed?.id),
    summary: isReadable
      ? attitudeSummaryModel(summaryToward(attitudes, toward), relationTitle(model.name, toward))
      : null,
    problem: isReadable ? null : attitudes,
  };
}

function bannerModel(state: PeopleTabState, { group, column, span }: Shelf["banners"][number]): BannerModel {
  const faction = group.id && personOrFactionAt(factionKey(group.id));
  return {
    group: group.key,
    faction: faction ? keyOf(faction) : null,
    name: group.name,
    emblem: faction ? emblemOf(faction) : null,
    goal: faction ? profileText(faction, "goal") : "",
    count: group.npcs.length,
    selected: group.npcs.every((npc) => state.isSelected(npc)),
    column: column + 1,
    span,
  };
}

export function castModel(state: PeopleTabState): CastModel {
  const { shelves, scroll, cursor } = state;
  const last = shelves.at(-1);
  const height = last ? bottomOf(last) : 0;
  const top = Math.min(scroll.top, Math.max(0, height - scroll.height));
  // The tab is drawn again each time that it has scrolled by a card's height.
  const isNear = (shelf: Shelf): boolean =>
    bottomOf(shelf) > top - CAST_SIZES.card && shelf.top < top + scroll.height + CAST_SIZES.card;
  return {
    shelves: [...shelves.entries()]
      .filter(([row, shelf]) => row === cursor.row || isNear(shelf))
      .map(([row, shelf]) => ({
        row,
        top: shelf.top,
        banners: shelf.banners.map((banner) => bannerModel(state, banner)),
        cards: shelf.npcs.map((npc, column) => cardModel(state, npc, { row, column })),
      })),
    across: cardsAcross(scroll.width),
    sizes: CAST_SIZES,
    height,
  };
}
