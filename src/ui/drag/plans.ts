// What dropping something on an NPC, or on one of their rows, would do.
import { MODULE } from "../../host/module.ts";
import { listed, notify, reasonOf, t } from "../../host/text.ts";
import { type Degree, DEGREES } from "../../rules/degrees.ts";
import { oneOf } from "../../rules/limits.ts";
import type { Command } from "../../rules/reduce.ts";
import { Refusal, unlessRefused } from "../../rules/refusal.ts";
import { standing } from "../../rules/standing.ts";
import { moment } from "../../world/clock.ts";
import { commit, requirePossible } from "../../world/commit.ts";
import { copyCommands } from "../../world/operations.ts";
import {
  isNpc,
  nameAt,
  nameOf,
  party,
  type Person,
  personOf,
  selectedPeople,
  subjectKey,
  requirePerson,
} from "../../world/people.ts";
import { loadHolder } from "../../world/store.ts";
import type { Payload, Plan } from "./zone.ts";

export interface Target {
  npc: Person | null | undefined;
  /** A row's subject; null for the row of the default; left out for the NPC as a whole. */
  subject?: string | null | undefined;
}

/** The selected characters, or else the whole party. */
function audience(): { people: Person[]; label: string } {
  const selected = selectedPeople().filter((person) => !isNpc(person));
  if (selected.length > 0) return { people: selected, label: listed(selected.map(nameOf)) };
  if (party().length === 0) throw new Refusal("noCharacter");
  return { people: party(), label: t("common.theParty") };
}

/** A plan whose refusal, if it has one, is known before the drop. */
function planned(npc: Person, commands: Command[], text: string, tell = false): Plan {
  requirePossible(npc, commands);
  const run = async (): Promise<unknown> => {
    const change = await commit(npc, commands, { bulk: tell && commands.length > 1 });
    if (tell) notify("info", text);
    return change;
  };
  return { text, run };
}

export function planDegree(npc: Person, subject: Target["subject"], degree: Degree, temporary: boolean): Plan {
  const names = { name: nameOf(npc), degree: t(`degree.${degree}`) };
  if (subject === null)
    return planned(npc, [{ type: "traits", traits: { default: degree } }], t("drop.default", names));
  const whom = subject ? null : audience();
  const commands = (subject ? [subject] : (whom?.people.map(subjectKey) ?? [])).map((key): Command => ({
    type: "set",
    subject: key,
    degree,
    temporary,
  }));
  const text = t(temporary ? "drop.temporary" : "drop.permanent", {
    ...names,
    subject: whom?.label ?? nameAt(subject ?? ""),
  });
  return planned(npc, commands, text, !subject);
}

function planCopy(npc: Person, subject: Target["subject"], source: Person, from: string): Plan {
  const { degree, permanent } = standing(loadHolder(source, from), from, moment());
  if (subject === null) return planDegree(npc, null, permanent, false);
  const to = subject ?? from;
  if (source === npc && to === from) return { text: t("drop.sameRow") };
  const text = t("drop.copy", { name: nameOf(npc), subject: nameAt(to), degree: t(`degree.${degree}`) });
  return planned(npc, copyCommands(source, from, to), text, !subject);
}

export function planAdd(npc: Person, subject: Person): Plan {
  const key = subjectKey(subject);
  const names = { name: nameOf(npc), subject: nameOf(subject) };
  if (loadHolder(npc, key).relations[key] || party().includes(subject)) return { text: t("drop.alreadyThere", names) };
  return planned(npc, [{ type: "add", subject: key }], t("drop.add", names));
}

/** Turns what would be a refusal into a plan that says so. */
export const orWhyNot = (plan: () => Plan): Plan => unlessRefused(plan, (refusal) => ({ text: reasonOf(refusal) }));

export function planDrop(payload: Payload, { npc, subject }: Target, shift: boolean): Plan {
  return orWhyNot(() => {
    if (!npc) return { text: t("drop.nowhere") };
    if (!isNpc(npc)) throw new Refusal("notNpc", { name: nameOf(npc) });
    if (!payload) return { text: t("drop.actorHere"), run: async () => null };
    if (payload.type === "Actor" || payload.type === "Token") return planAdd(npc, personOf(payload.uuid));
    if (payload.type === MODULE && payload.kind === "degree")
      return planDegree(npc, subject, oneOf("degree", DEGREES, payload.degree), shift);
    if (payload.type === MODULE && payload.kind === "attitude") {
      return planCopy(npc, subject, requirePerson(String(payload.npc)), String(payload.subject));
    }
    return { text: t("drop.nonsense") };
  });
}
