// "People we know": what a player has been shown, and their characters' own Chemistry.
import template from "../../../templates/people.hbs";
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { unlessUnreadable } from "../../world/changes/notices.ts";
import { byName, holders, keyOf, nameFor, nameOf, party, type Person, portraitFor } from "../../world/people/people.ts";
import { isOwnRecord, load, loadHolder } from "../../world/storage/store.ts";
import { seenStanding } from "../../world/people/viewer.ts";
import { type Option, options } from "../fields.ts";
import { View } from "../view/view.ts";
import { type FeelingModel, feelingsOf } from "../person/feelings.ts";
import { openWindow } from "./window.ts";

interface KnownModel {
  name: string;
  img: string | null;
  degree: Degree;
  conduct: string;
}

interface PeopleModel {
  /** For a GM, whose view to show. */
  players: Option[] | false;
  characters: { name: string; known: KnownModel[]; feelings: FeelingModel[] | null }[];
}

/** A world setting that shows degrees does not introduce every NPC in the world: only those they have dealt with. */
function knownTo(character: Person, user: User.Implementation): KnownModel[] {
  const key = keyOf(character);
  return byName(holders())
    .flatMap((npc) => {
      const seen = unlessUnreadable(() => {
        const introduced = loadHolder(npc).profile.traits.shown !== null || isOwnRecord(npc, "relations", key);
        return introduced ? seenStanding(npc, character, user) : null;
      });
      return seen ? { npc, degree: seen.degree } : [];
    })
    .map(({ npc, degree }) => ({
      name: nameFor(npc, user),
      img: portraitFor(npc, user),
      degree,
      conduct: t(`conduct.${degree}`),
    }));
}

export function open(): Promise<void> {
  const players = (): User.Implementation[] => game.users.filter((each) => !each.isGM);
  let user = game.user.isGM ? players()[0] : game.user;

  const model = (): PeopleModel => ({
    players:
      game.user.isGM &&
      options(
        players().map(({ id, name }) => [id ?? "", name]),
        user?.id,
      ),
    characters: party().flatMap((character) => {
      const viewer = user;
      if (!viewer || !character.testUserPermission(viewer, "OWNER")) return [];
      const feelings = unlessUnreadable(() => feelingsOf(load(character), viewer));
      return { name: nameOf(character), known: knownTo(character, viewer), feelings };
    }),
  });
  const create = (): View =>
    new View({ template, model, actions: { player: ({ value }) => (user = game.users.get(value)) } });
  return openWindow({
    id: "people",
    title: t("people.title"),
    width: 420,
    height: 520,
    keep: true,
    create,
  });
}
