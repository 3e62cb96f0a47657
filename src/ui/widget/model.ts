import { t } from "../../host/text.ts";
import { isRunning } from "../../rules/standing.ts";
import { moment } from "../../world/clock.ts";
import { isLocked } from "../../world/commit.ts";
import { hasOwnRecords } from "../../world/operations.ts";
import { keyOf, nameAt, nameFor, nameOf, party, type Person, personAt, portraitFor } from "../../world/people.ts";
import { load, type Stored } from "../../world/store.ts";
import { seenStanding } from "../../world/viewer.ts";
import { clockModel } from "../clock.ts";
import { chemistryModel } from "../fields.ts";
import { defaultModel, rowModel } from "./row.ts";
import { traitsModel } from "./traits.ts";

/** The Chemistry that someone feels toward others. */
export function feelingsOf(
  { holder, names }: Stored,
  user: User.Implementation = game.user,
): { key: string; name: string }[] {
  return Object.entries(holder.relations).flatMap(([key, { attitude, undo }]) => {
    if (attitude.chemistry === null) return [];
    const subject = personAt(key);
    return {
      key,
      name: subject ? nameFor(subject, user) : nameAt(key, names[key]),
      img: subject && portraitFor(subject, user),
      canUndo: undo !== null,
      ...chemistryModel(attitude.chemistry),
    };
  });
}

function npcModel(npc: Person, stored: Stored): object {
  const { holder, unreadable } = stored;
  const { now } = moment();
  const subjects = new Set([...party().map(keyOf), ...Object.keys({ ...holder.relations, ...unreadable })]);
  subjects.delete(holder.key);
  const talking = holder.talking !== null;
  return {
    steers: true,
    talking,
    canEnd: talking || Object.values(holder.relations).some(({ attitude }) => isRunning(attitude, null, now)),
    token: npc.isToken && { own: hasOwnRecords(npc) },
    default: defaultModel(npc, holder),
    rows: [...subjects].map((key) => rowModel(npc, stored, key)),
    clock: clockModel(),
  };
}

/** What the widget shows this user of a person. Nothing hidden reaches the template. */
export function widgetModel(person: Person): object {
  const gm = game.user.isGM;
  const stored = load(person);
  const { holder, unreadable } = stored;
  if (holder.npc && !gm) {
    const known = party().flatMap((subject) => {
      const seen = !unreadable[keyOf(subject)] && seenStanding(person, subject);
      return seen
        ? { name: nameOf(subject), img: subject.img, degree: seen.degree, conduct: t(`conduct.${seen.degree}`) }
        : [];
    });
    return { visible: known.length > 0, known };
  }
  if (!person.isOwner) return {};
  const own = holder.npc
    ? npcModel(person, stored)
    : {
        feels: true,
        canUndoProfile: gm && holder.profile.undo !== null,
        feelings: feelingsOf(stored),
        problems: Object.values(unreadable).map(({ message }) => message),
      };
  return { visible: true, gm, locked: isLocked(person), traits: traitsModel(person, holder), ...own };
}
