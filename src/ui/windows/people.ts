// "People we know": what a player has been shown, and their characters' own Chemistry.
import template from "../../../templates/people.hbs";
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { hasRelation, load, loadHolder, unlessUnreadable } from "../../world/people/holder.ts";
import { byName, holders, keyOf, nameFor, nameOf, party, type Person, portraitFor } from "../../world/people/people.ts";
import { seenStanding } from "../../world/people/viewer.ts";
import { type Option, options } from "../fields.ts";
import { type FeelingModel, feelingsOf } from "../person/feelings.ts";
import { Pager } from "../view/pager.ts";
import { View } from "../view/view.ts";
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
  characters: { name: string; known: KnownModel[]; more: string | null; feelings: FeelingModel[] | null }[];
}

const PEOPLE_A_PAGE = 50;

/** A world setting that shows degrees does not introduce every NPC in the world: only those they have dealt with. */
function degreeKnown(npc: Person, character: Person, user: User.Implementation): Degree | null {
  return unlessUnreadable(() => {
    const isIntroduced = hasRelation(npc, keyOf(character)) || loadHolder(npc).traits.shown !== null;
    return (isIntroduced && seenStanding(npc, character, user)?.degree) || null;
  });
}

/** Whom one user's characters know. Someone is read again only when they have changed. */
class Acquaintance {
  readonly user: User.Implementation;
  #npcs: Person[] | null = null;
  readonly #degrees = new Map<Person, Map<Person, Degree | null>>();

  constructor(user: User.Implementation) {
    this.user = user;
  }

  forget(person: Person | null): void {
    if (!person) this.#degrees.clear();
    if (!person || !this.#degrees.delete(person)) this.#npcs = null;
    for (const npc of this.#degrees.keys())
      if (npc.token && npc.token.actorId === person?.id) this.#degrees.delete(npc);
  }

  knownTo(character: Person): [Person, Degree][] {
    return (this.#npcs ??= byName(holders())).flatMap((npc): [Person, Degree][] => {
      const degrees = this.#degrees.get(npc) ?? new Map<Person, Degree | null>();
      this.#degrees.set(npc, degrees);
      if (!degrees.has(character)) degrees.set(character, degreeKnown(npc, character, this.user));
      const degree = degrees.get(character);
      return degree ? [[npc, degree]] : [];
    });
  }
}

function characterModel(
  character: Person,
  acquaintance: Acquaintance,
  pager: Pager,
): PeopleModel["characters"][number] {
  const { user } = acquaintance;
  const known = pager.page(acquaintance.knownTo(character));
  return {
    name: nameOf(character),
    known: known.rows.map(([npc, degree]) => ({
      name: nameFor(npc, user),
      img: portraitFor(npc, user),
      degree,
      conduct: t(`conduct.${degree}`),
    })),
    more: known.more,
    feelings: unlessUnreadable(() => feelingsOf(load(character), user)),
  };
}

export function open(): Promise<void> {
  const players = (): User.Implementation[] => game.users.filter((each) => !each.isGM);
  const pager = new Pager(PEOPLE_A_PAGE);
  const viewAs = (user: User.Implementation | undefined): Acquaintance | null => (user ? new Acquaintance(user) : null);
  let seen = viewAs(game.user.isGM ? players()[0] : game.user);

  const model = (): PeopleModel => ({
    players:
      game.user.isGM &&
      options(
        players().map(({ id, name }) => [id ?? "", name]),
        seen?.user.id,
      ),
    characters: party().flatMap((character) =>
      seen && character.testUserPermission(seen.user, "OWNER") ? characterModel(character, seen, pager) : [],
    ),
  });
  const create = (): View =>
    new View({
      template,
      model,
      stale: (person) => seen?.forget(person),
      actions: { player: ({ value }) => (seen = viewAs(game.users.get(value))), more: () => pager.more() },
    });
  return openWindow({
    id: "people",
    title: t("people.title"),
    width: 420,
    height: 520,
    keep: true,
    create,
  });
}
