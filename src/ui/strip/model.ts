// Builds what the strip shows to this user. Nothing that is hidden from them reaches the template.
import { stepOf } from "../../host/rule-set.ts";
import { conductText, joinFirstSentences, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { isLocked } from "../../store/commit/permission.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadDocument, subjectsMaybeActive } from "../../store/load.ts";
import { PARTY, type Toward } from "../../world/attitudes/toward.ts";
import { heldRolls } from "../../world/checks/held-rolls.ts";
import { beliefOnSheet } from "../../world/knowledge/beliefs.ts";
import { subjectFor, wornAlias } from "../../world/people/aliases.ts";
import { party } from "../../world/people/lists.ts";
import { isNpc, roleOf } from "../../world/people/roles.ts";
import { isOpen, isOverdue, promisesOf } from "../../world/promises/promises.ts";
import { isPending, summariseRelation } from "../../world/summaries/attitude-summary.ts";
import { knownAs } from "../../world/visibility/visibility.ts";
import { type FaceModel, subjectFaces, subjectsWithFaces } from "../attitudes/faces.ts";
import { promiseSentence } from "../promises/wording.ts";

const MAX_FACES = 6;

interface NpcStrip {
  key: string;
  faces: FaceModel[];
  columns: number;
  /** The button for the faces that do not fit. `pending` says that one of those has something running or waiting. */
  fold: { open: boolean; count: number; pending: boolean; label: string } | null;
  /** The mark for open promises, whose label lists them. */
  promises: { isOverdue: boolean; label: string } | null;
  party: Toward;
  noParty: boolean;
  talking: boolean;
  isToken: boolean;
  locked: boolean;
}

interface PlayerStrip {
  faces: { name: string; img: string | null; degree: Degree; conduct: string }[];
  columns: number;
}

/** At most one member is set. With none, the strip takes no room. */
export interface StripModel {
  /** What a GM sees on an NPC's sheet. */
  npc?: NpcStrip;
  /** What a player sees on an NPC's sheet, once they have been shown a degree. */
  known?: PlayerStrip;
  /** The one button on a character's sheet. It opens People we know for their player, and their page for a GM. */
  button?: { action: string; icon: string; text: string; label: string };
}

const columnsFor = ({ length }: readonly unknown[]): number => Math.max(1, Math.min(length, MAX_FACES));

function foldLabel(open: boolean, pending: boolean, count: number): string {
  if (open) return t("strip.fewer", { count });
  return t(pending ? "strip.morePending" : "strip.more", { count });
}

/** Picks the subjects whose faces do not fit. Those whom the NPC takes the party for now are the last to go. */
function foldedSubjects(npc: Person, subjects: readonly string[]): Set<string> {
  const present = party().map((character) => subjectFor(npc, character));
  return new Set([...new Set([...present.filter((key) => subjects.includes(key)), ...subjects])].slice(MAX_FACES));
}

function promiseMark(npc: Person): NpcStrip["promises"] {
  const open = promisesOf(npc).filter(isOpen);
  return open.length > 0
    ? { isOverdue: open.some(isOverdue), label: joinFirstSentences(open.map(promiseSentence)) }
    : null;
}

function npcStrip(npc: Person, open: boolean): NpcStrip {
  const subjects = subjectsWithFaces(npc);
  const folded = open ? new Set<string>() : foldedSubjects(npc, subjects);
  const shown = subjects.filter((subject) => !folded.has(subject));
  const maybeActive = new Set(subjectsMaybeActive(npc));
  const candidates = [...folded].filter(
    (subject) => maybeActive.has(subject) || heldRolls(keyOf(npc), subject).length > 0,
  );
  const loaded = loadDocument(npc, [...shown, ...candidates]);
  const faces = subjectFaces(loaded, shown);
  const count = subjects.length - MAX_FACES;
  const pending = candidates.some((subject) => isPending(summariseRelation(loaded.state, subject)));
  const label = foldLabel(open, pending, count);
  return {
    key: loaded.state.key,
    faces,
    columns: columnsFor(faces),
    fold: count > 0 ? { open, count, pending, label } : null,
    promises: promiseMark(npc),
    party: PARTY,
    noParty: party().length === 0,
    talking: loaded.state.talking !== null,
    isToken: npc.isToken,
    locked: isLocked(npc),
  };
}

function playerStrip(npc: Person): StripModel {
  const faces = party().flatMap((subject) => {
    // It goes by what is worn, and never by whom the NPC takes them for, which would tell whether they are fooled.
    const alias = wornAlias(subject);
    const { name, img } = alias ?? knownAs(subject);
    const degree = beliefOnSheet(npc, alias?.key ?? keyOf(subject))?.degree;
    return degree ? { name, img, degree: stepOf(degree), conduct: conductText(degree) } : [];
  });
  return faces.length > 0 ? { known: { faces, columns: columnsFor(faces) } } : {};
}

export function stripModel(person: Person, unfolded: boolean): StripModel {
  if (isNpc(person)) return game.user.isGM ? { npc: npcStrip(person, unfolded) } : playerStrip(person);
  if (!person.isOwner || roleOf(person) === "neither") return {};
  if (game.user.isGM)
    return {
      button: { action: "window", icon: "masks-theater", text: t("strip.standing"), label: t("strip.standingHint") },
    };
  return { button: { action: "people", icon: "users", text: t("people.title"), label: t("strip.peopleHint") } };
}
