// A player's own view of the room during an influence encounter: the guests, the round, who has acted, and what has been
// discovered. It is built from what their character has been told, and never reads a profile.
import template from "../../../templates/influence/players.hbs";
import { sortedBy } from "../../host/lists.ts";
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { isSkillNamed, type Use } from "../../rules/influence/profile.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { systemSkills } from "../../systems/active.ts";
import { knownFacts } from "../../world/facts/known.ts";
import { turnsIn } from "../../world/influence/cards.ts";
import { addressedGuest, addressGuest, rollAttempt } from "../../world/influence/rolling.ts";
import { party } from "../../world/people/lists.ts";
import { shapeOf } from "../../world/people/tokens.ts";
import { encounterGuests, type Guest, runningEncounter } from "../../world/room/encounter.ts";
import { distinguishNames } from "../../world/visibility/names.ts";
import { knownAs, type NameAndPortrait } from "../../world/visibility/visibility.ts";
import { personEntries, type SelectOption, selectOptions } from "../fields/fields.ts";
import { handleOf } from "../fields/handles.ts";
import { linkedText, type LinkedTextModel } from "../parts/linked-text.ts";
import { type Control, dataAt } from "../view/control.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import { type RoundModel, roundModel } from "./round.ts";

interface GuestModel extends NameAndPortrait {
  /** The guest's place in the list. A key or a handle could link them to another of their appearances. */
  place: number;
  isAddressed: boolean;
  skills: { name: string; use: Use; text: string; label: string }[];
  facts: { label: string; pieces: LinkedTextModel }[];
}

interface PlayersRoomModel {
  round: RoundModel | null;
  /** The choice of character, for a player who has several in the party. */
  characters: SelectOption[] | null;
  guests: GuestModel[];
  /** The skill for an attempt with one that has not been discovered: a list of the character's own, or else a field. */
  anySkill: { options: SelectOption[] | null; typed: string } | null;
  note: string;
}

const ownCharacters = (): Person[] => party().filter(({ isOwner }) => isOwner);

function guestModel(guest: Guest, place: number, name: string, character: Person | undefined): GuestModel {
  const told = character ? knownFacts(character, keyOf(guest.npc), guest.as) : [];
  return {
    place,
    name,
    img: knownAs(guest.npc, { as: guest.as }).img,
    isAddressed: addressedGuest() === guest,
    skills: told.flatMap(({ skill, text }) =>
      skill ? { ...skill, text, label: t(`influence.rollFor.${skill.use}`, { skill: skill.name, name }) } : [],
    ),
    facts: told.filter(({ skill }) => !skill).map(({ label, text }) => ({ label, pieces: linkedText(text) })),
  };
}

function createView(close: () => void): View {
  let chosen = game.user.character ? handleOf(keyOf(game.user.character)) : "";
  let anySkill: string | null = null;
  const character = (): Person | undefined =>
    ownCharacters().find((each) => handleOf(keyOf(each)) === chosen) ?? ownCharacters()[0];

  function skillNames(roller: Person): string[] {
    const skills = systemSkills(shapeOf(roller));
    const isPerception = ({ names }: { names: string[] }): boolean => isSkillNamed(names, "Perception");
    const others = skills.filter((skill) => !isPerception(skill)).flatMap(({ names }) => names[0] ?? []);
    return [...skills.filter(isPerception).flatMap(({ names }) => names[0] ?? []), ...sortedBy(String, others)];
  }

  function anySkillModel(roller: Person): PlayersRoomModel["anySkill"] {
    const names = skillNames(roller);
    if (names.length > 0 && !names.includes(anySkill ?? "")) anySkill = names[0] ?? "";
    const options = names.map((name) => [name, name] as const);
    return { options: names.length > 0 ? selectOptions(options, anySkill) : null, typed: anySkill ?? "" };
  }

  function noteFor(roller: Person | undefined): string {
    const encounter = runningEncounter();
    const turn = roller && encounter && turnsIn({ encounter: encounter.id, round: encounter.round })(roller);
    if (!turn) return "";
    if (turn !== "ready") return t(`influence.note.${turn}`, { name: roller.name });
    return t(addressedGuest() ? "influence.note.ready" : "influence.note.choose");
  }

  function model(): PlayersRoomModel {
    const encounter = runningEncounter();
    if (!encounter) setTimeout(close);
    const roller = character();
    const names = distinguishNames(new Map(encounterGuests().map((guest) => [guest, knownAs(guest.npc, guest).name])));
    return {
      round: encounter && roundModel(encounter),
      characters: ownCharacters().length > 1 ? selectOptions(personEntries(ownCharacters()), chosen) : null,
      guests: encounterGuests().map((guest, place) => guestModel(guest, place, names.get(guest) ?? "", roller)),
      anySkill: roller ? anySkillModel(roller) : null,
      note: noteFor(roller),
    };
  }

  const guestAt = (control: Control): Guest | undefined => encounterGuests()[Number(dataAt(control, "place"))];

  function attempt(control: Control, skill: string): Promise<unknown> {
    const guest = guestAt(control);
    const roller = character();
    if (!guest || !roller) throw new Refusal(guest ? "noCharacter" : "noGuest");
    if (!skill.trim()) throw new Refusal("noText", { field: "skill" });
    addressGuest(guest.npc);
    return rollAttempt(roller, guest, { skill: [skill.trim()], use: dataAt(control, "use") as Use });
  }

  const view: View = new View({
    template,
    model,
    actions: {
      character: ({ value }) => (chosen = value),
      address(control) {
        const guest = guestAt(control);
        if (guest) addressGuest(guest.npc);
      },
      anySkill: ({ value }) => (anySkill = value),
      roll: (control) => attempt(control, control.value),
      rollAny: (control) => attempt(control, anySkill ?? ""),
    },
  });
  view.root.classList.add("aff-players-room");
  return view;
}

const SIZE = { width: 380, height: 460 };

export const openPlayersRoom = ({ keepsFocus = false } = {}): Promise<void> =>
  openWindow({
    id: "players-room",
    title: t("influence.title"),
    ...SIZE,
    // It opens beside the sidebar, where it leaves room for a character's sheet.
    position: { left: Math.max(0, innerWidth - SIZE.width - 350), top: 70 },
    reuse: true,
    keepsFocus,
    create: createView,
  });
