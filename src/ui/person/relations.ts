// The tab with all of someone's relations: what they feel toward others, and what NPCs feel toward them.
import { notify, t } from "../../host/text.ts";
import { isRunning } from "../../rules/standing.ts";
import { NO_RELATION } from "../../rules/state.ts";
import { undoAll } from "../../world/changes/bulk.ts";
import { unlessUnreadable } from "../../world/changes/notices.ts";
import { moment } from "../../world/time/clock.ts";
import { commit } from "../../world/changes/commit.ts";
import { glanceToward } from "../../world/people/glance.ts";
import { namesApart } from "../../world/people/names.ts";
import { hasOwnRecords, saveToActor } from "../../world/changes/operations.ts";
import { byName, holders, isNpc, keyOf, nameAt, party, type Person } from "../../world/people/people.ts";
import { isOwnRecord, load, type Stored } from "../../world/storage/store.ts";
import { type ClockModel, clockModel } from "../clock.ts";
import { planAdd } from "../drag/plans.ts";
import { defaultFace, type FaceModel, subjectFaces } from "../faces.ts";
import { type ChemistryModel, chemistryModel } from "../fields.ts";
import type { LastChange } from "../last-change.ts";
import { glanceModel } from "../marks.ts";
import { pickPerson } from "../open.ts";

/** The board is the place for more. */
const MOST_HOLDERS = 24;

interface RowModel {
  face: FaceModel;
  conduct: string;
  chemistry: ChemistryModel | null;
  removable: boolean;
}

export interface AttitudesModel {
  npc: string;
  talking: boolean;
  canEnd: boolean;
  token: { own: boolean } | null;
  rows: RowModel[];
  clock: ClockModel;
}

export interface HeldByModel {
  /** Each face is an NPC's, with that NPC's degree toward this person. */
  faces: (FaceModel & { npc: string })[];
  more: string | null;
}

export function attitudesModel(npc: Person, stored: Stored): AttitudesModel {
  const { key, relations, talking } = stored.holder;
  const members = party().map(keyOf);
  const rowOf = (face: FaceModel, removable: boolean): RowModel => {
    const score = relations[face.toward]?.attitude.chemistry ?? null;
    const conduct = face.glance ? t(`conduct.${face.glance.degree}`) : face.label;
    return { face, conduct, chemistry: score === null ? null : chemistryModel(score), removable };
  };
  return {
    npc: key,
    talking: talking !== null,
    canEnd:
      talking !== null || Object.values(relations).some(({ attitude }) => isRunning(attitude, null, moment().now)),
    token: npc.isToken ? { own: hasOwnRecords(npc) } : null,
    rows: [
      ...subjectFaces(stored).map((face) => rowOf(face, face.glance !== null && !members.includes(face.toward))),
      rowOf(defaultFace(stored), false),
    ],
    clock: clockModel(),
  };
}

/** The NPCs who have an attitude of their own toward someone. Null if there are none. */
export function heldByModel(person: Person): HeldByModel | null {
  const toward = keyOf(person);
  const npcs = byName(holders().filter((npc) => isOwnRecord(npc, "relations", toward, "0") && isNpc(npc)));
  const faces = [...namesApart(npcs.slice(0, MOST_HOLDERS))].flatMap(([npc, name]) => {
    const glance = unlessUnreadable(() => glanceModel(glanceToward(npc, [person]), name));
    return glance
      ? { npc: keyOf(npc), toward, name, img: npc.img, icon: "user", glance, label: glance.label, copies: false }
      : [];
  });
  const more = npcs.length > MOST_HOLDERS ? t("person.moreOnBoard", { count: npcs.length - MOST_HOLDERS }) : null;
  return faces.length > 0 ? { faces, more } : null;
}

export async function addRelation(npc: Person): Promise<unknown> {
  const subject = await pickPerson(t("person.add"), (person) => person !== npc);
  const plan = subject && planAdd(npc, subject);
  if (plan && !plan.run) notify("info", plan.text);
  return plan?.run?.();
}

/** Removing is no change that a record could remember, so its Undo is held by whoever shows the result. */
export async function removeRelation(npc: Person, subject: string): Promise<LastChange> {
  const { holder, names } = load(npc);
  const relation = holder.relations[subject] ?? NO_RELATION;
  await commit(npc, [{ type: "remove", subject }]);
  return {
    text: t("person.removed", { name: nameAt(subject, names[subject]) }),
    undo: () => commit(npc, [{ type: "restore", subject, ...relation }], { names }).then(() => []),
  };
}

export async function saveToken(token: Person): Promise<LastChange> {
  const id = await saveToActor(token);
  return { text: t("person.saved"), undo: () => undoAll(id) };
}
