// One relation as the GM sees and steers it, in the widget and on the board.
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import type { Command } from "../../rules/reduce.ts";
import { followed, standing } from "../../rules/standing.ts";
import { type Holder, NO_RELATION } from "../../rules/state.ts";
import { undoLatest } from "../../world/bulk.ts";
import { dateOf, moment } from "../../world/clock.ts";
import { commit } from "../../world/commit.ts";
import { rollAffinity } from "../../world/first-impressions.ts";
import { nameAt, nameOf, party, type Person, personAt, requirePerson } from "../../world/people.ts";
import { load, noteOn, type Stored } from "../../world/store.ts";
import { chemistryModel, scale, timeLeft } from "../fields.ts";
import type { LastChange } from "../last-change.ts";
import { openCheck, openChemistry, openWhy } from "../open.ts";
import { type Action, type Control, dataAt } from "../view.ts";

export function rowModel(npc: Person, { holder, names, unreadable }: Stored, key: string): object {
  const subject = personAt(key);
  const base = { npc: holder.key, key, name: nameAt(key, names[key]), img: subject?.img, gone: !subject };
  if (unreadable[key]) return { ...base, problem: unreadable[key].message };

  const now = moment();
  const { attitude, history, undo } = holder.relations[key] ?? NO_RELATION;
  const seen = standing(holder, key, now);
  const cause = history.find((line) => line.id === undo?.id)?.cause ?? "import";
  return {
    ...base,
    ...seen,
    label: t("common.toward", { name: nameOf(npc), subject: base.name }),
    scale: scale(seen.permanent, seen.temporary),
    conduct: t(`conduct.${seen.degree}`),
    timeLeft: timeLeft(seen),
    chemistry: seen.chemistry !== null && chemistryModel(seen.chemistry),
    daysNeeded: now.rules.winOver && now.rules.daysNeeded,
    lies: attitude.lies.map(({ id, time, about }) => ({
      id,
      label: noteOn(npc, id) || (about ? t("row.lieAbout", { name: nameAt(about) }) : t("row.lie")),
      date: dateOf(time),
    })),
    undo: undo && t(undo.bulk === holder.key ? "row.undoBulk" : "row.undo", { cause: t(`cause.${cause}`) }),
    removable: !subject || !party().includes(subject),
  };
}

export function defaultModel(npc: Person, { key, profile }: Holder): object {
  const { degree, source } = followed(profile.traits, "", moment().factions);
  return {
    npc: key,
    degree,
    scale: scale(degree),
    label: t("widget.defaultOf", { name: nameOf(npc) }),
    own: source === "default",
    fromFaction: source === "factionDefault",
    canUndo: profile.undo !== null,
  };
}

/** Removing is no change that a record could remember, so its Undo is held by whoever shows the result. */
async function remove(npc: Person, subject: string): Promise<LastChange> {
  const { holder, names } = load(npc);
  const relation = holder.relations[subject] ?? NO_RELATION;
  await commit(npc, [{ type: "remove", subject }]);
  return {
    text: t("row.removed", { name: nameAt(subject, names[subject]) }),
    undo: () => commit(npc, [{ type: "restore", subject, ...relation }], { names }).then(() => []),
  };
}

/** A click sets the temporary degree with Shift, or while `temporary()` says so. */
export function rowActions(npcAt: (control: Control) => Person, temporary: () => boolean): Record<string, Action> {
  const keyAt = (control: Control): string => dataAt(control, "subject");
  const subjectAt = (control: Control): Person => requirePerson(keyAt(control));
  const command =
    (make: (subject: string, value: string, event: Event) => Command): Action =>
    (control, event) =>
      commit(npcAt(control), [make(keyAt(control), control.value, event)]);

  return {
    set: command((subject, degree, event) => ({
      type: "set",
      subject,
      degree: degree as Degree,
      temporary: temporary() || (event as MouseEvent).shiftKey,
    })),
    keep: command((subject, degree) => ({ type: "set", subject, degree: degree as Degree })),
    outOfSight: command((subject) => ({ type: "outOfSight", subject })),
    revealLie: command((subject, lie) => ({ type: "revealLie", subject, lie })),
    dismissLie: command((subject, lie) => ({ type: "dismissLie", subject, lie })),
    rollAffinity: (control) => rollAffinity(npcAt(control), subjectAt(control)),
    chemistry: (control) => openChemistry(npcAt(control), subjectAt(control)),
    check: (control) => openCheck(npcAt(control), subjectAt(control)),
    why: (control) => openWhy(npcAt(control), keyAt(control)),
    undo: (control) => undoLatest(npcAt(control), keyAt(control)),
    setDefault: command((_subject, degree) => ({ type: "traits", traits: { default: (degree as Degree) || null } })),
    undoProfile: (control) => undoLatest(npcAt(control), null),
    remove: (control) => remove(npcAt(control), keyAt(control)),
  };
}
