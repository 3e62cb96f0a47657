// How a relation came to be: what it follows, Chemistry, marked days, and each change with its note.
import template from "../../../templates/why.hbs";
import { t } from "../../host/text.ts";
import { dayOf, followed, settle, standing } from "../../rules/standing.ts";
import { PERMANENT_CAUSES } from "../../rules/state.ts";
import { undoLatest } from "../../world/bulk.ts";
import { dateOf, moment } from "../../world/clock.ts";
import { commit, isLocked } from "../../world/commit.ts";
import { factions } from "../../world/faction-store.ts";
import { copyCommands, saveNote } from "../../world/operations.ts";
import { isNpc, keyOf, nameAt, nameOf, type Person, subjectKey } from "../../world/people.ts";
import { load, loadHolder, noteOn } from "../../world/store.ts";
import { chemistryModel, numberIn, pickPerson } from "../fields.ts";
import { dataAt, View } from "../view.ts";
import { openWindow } from "./window.ts";

function whyModel(npc: Person, subject: string, unsaved: ReadonlyMap<string, string>): object {
  const holder = loadHolder(npc, subject);
  const now = moment();
  const { attitude, history, undo } = settle(holder, subject, now);
  const base = followed(holder.profile.traits, subject, now.factions);
  const faction = factions().find(({ id }) => id === holder.profile.traits.faction);
  const follows = { degree: t(`degree.${base.degree}`), faction: faction?.name ?? "" };
  const today = dayOf(now);
  const days = Array.from({ length: now.rules.dayWindow }, (_, ago) => today - ago).reverse();
  const inherited = attitude.permanent === null && base.source.startsWith("faction");

  return {
    npc: holder.npc,
    locked: isLocked(npc),
    ...standing(holder, subject, now),
    own: attitude.permanent !== null,
    followed: base.degree,
    follows: t(`why.${base.source}`, follows),
    factionLines: (inherited ? (faction?.history ?? []) : [])
      .filter((line) => line.subject === subject || line.subject === null)
      .map(({ time, subject: toward, from, to }) => ({ date: dateOf(time), isDefault: toward === null, from, to }))
      .reverse(),
    feeling: attitude.chemistry !== null && chemistryModel(attitude.chemistry),
    marks:
      now.rules.winOver &&
      days.map((day) => ({
        day,
        marked: attitude.marks.includes(day),
        label: new Intl.RelativeTimeFormat(game.i18n.lang, { numeric: "auto" }).format(day - today, "day"),
        short: day === today ? t("why.today") : `−${today - day}`,
      })),
    lines: history
      .map(({ id, time, cause, from, to }, index) => ({
        key: `${id} ${index}`,
        // A change with several lines has one note, on its first.
        id: history.findIndex((line) => line.id === id) === index && id,
        cause: t(`cause.${cause}`),
        date: dateOf(time),
        shift: holder.npc && {
          from: from !== to && from,
          to,
          temporary: from !== to && !PERMANENT_CAUSES.includes(cause) && cause !== "conversationEnded",
        },
        note: unsaved.get(id) ?? noteOn(npc, id),
      }))
      .reverse(),
    canUndo: undo !== null,
  };
}

export function open(npc: Person, subject: string): Promise<void> {
  /** A note that is refused stays in its field, to be shortened. */
  const unsaved = new Map<string, string>();
  const create = (): View =>
    new View({
      template,
      clock: true,
      people: () => [npc],
      model: () => whyModel(npc, subject, unsaved),
      actions: {
        follow: () => commit(npc, [{ type: "follow", subject }]),
        score: (control) => commit(npc, [{ type: "editChemistry", subject, score: numberIn(control, "score") }]),
        mark: (control) =>
          commit(npc, [{ type: "mark", subject, day: Number(control.dataset.field), marked: control.checked }]),
        async note(control) {
          const id = dataAt(control, "change");
          unsaved.set(id, control.value);
          await saveNote(npc, id, control.value);
          unsaved.delete(id);
        },
        undo: () => undoLatest(npc, subject),
        async copyToRow() {
          const other = await pickPerson(t("why.copyToRow"), (person) => person !== npc && keyOf(person) !== subject);
          if (other) await commit(npc, copyCommands(npc, subject, subjectKey(other)));
        },
        async copyToNpc() {
          const other = await pickPerson(t("why.copyToNpc"), (person) => person !== npc && isNpc(person));
          if (other) await commit(other, copyCommands(npc, subject, subject));
        },
      },
    });
  const title = t("why.title", { name: nameOf(npc), subject: nameAt(subject, load(npc).names[subject]) });
  return openWindow({ id: "why", title, width: 460, create });
}
