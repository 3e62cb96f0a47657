// What the strip shows this user. Nothing hidden reaches the template.
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { isLocked } from "../../world/changes/commit.ts";
import { keyOf, nameOf, party, type Person } from "../../world/people/people.ts";
import { load, type Stored } from "../../world/storage/store.ts";
import { PARTY, type Toward } from "../../world/changes/toward.ts";
import { seenStanding } from "../../world/people/viewer.ts";
import { type FaceModel, subjectFaces } from "../faces.ts";

const MOST_FACES = 6;

interface NpcStrip {
  key: string;
  faces: FaceModel[];
  columns: number;
  fold: { open: boolean; count: number; pending: boolean; label: string } | null;
  party: Toward;
  noParty: boolean;
  talking: boolean;
  isToken: boolean;
  locked: boolean;
}

interface KnownStrip {
  faces: { name: string; img: string | null; degree: Degree; conduct: string }[];
  columns: number;
}

/** At most one of these. With none the strip takes no room. */
export interface StripModel {
  /** An NPC's sheet, for a GM. */
  npc?: NpcStrip;
  /** An NPC's sheet, for a player who has been shown a degree. */
  known?: KnownStrip;
  /** A character's sheet, for an owner: the text of its one button. */
  chemistry?: string;
}

const columnsFor = ({ length }: readonly unknown[]): number => Math.max(1, Math.min(length, MOST_FACES));

function npcStrip(npc: Person, stored: Stored, open: boolean): NpcStrip {
  const faces = subjectFaces(stored);
  const folded = faces.slice(MOST_FACES);
  const count = folded.length;
  const pending = !open && folded.some(({ glance }) => glance?.marks.length);
  const label = t(open ? "strip.fewer" : pending ? "strip.morePending" : "strip.more", { count });
  return {
    key: stored.holder.key,
    faces: open ? faces : faces.slice(0, MOST_FACES),
    columns: columnsFor(faces),
    fold: count > 0 ? { open, count, pending, label } : null,
    party: PARTY,
    noParty: party().length === 0,
    talking: stored.holder.talking !== null,
    isToken: npc.isToken,
    locked: isLocked(npc),
  };
}

function knownStrip(npc: Person, { unreadable }: Stored): StripModel {
  const faces = party().flatMap((subject) => {
    const degree = !unreadable[keyOf(subject)] && seenStanding(npc, subject)?.degree;
    return degree ? { name: nameOf(subject), img: subject.img, degree, conduct: t(`conduct.${degree}`) } : [];
  });
  return faces.length > 0 ? { known: { faces, columns: columnsFor(faces) } } : {};
}

export function stripModel(person: Person, unfolded: boolean): StripModel {
  const stored = load(person);
  const { npc, relations } = stored.holder;
  if (npc) return game.user.isGM ? { npc: npcStrip(person, stored, unfolded) } : knownStrip(person, stored);
  if (!person.isOwner) return {};
  const count = Object.values(relations).filter(({ attitude }) => attitude.chemistry !== null).length;
  return { chemistry: count > 0 ? t("strip.chemistry", { count }) : t("common.chemistry") };
}
