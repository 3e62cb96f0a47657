// The dialog for downtime: how many days, and whom each character works on with which skill.
import template from "../../../templates/downtime/dialog.hbs";
import { errorText, t } from "../../host/text.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import type { Skill } from "../../rules/basics/skills.ts";
import { reportFailures } from "../../store/commit/bulk.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { courtingSkills, type Courtship, passDowntime, requireCourtable } from "../../world/downtime/downtime.ts";
import { wornAlias } from "../../world/people/aliases.ts";
import { party } from "../../world/people/lists.ts";
import { isListedNpc } from "../../world/people/roles.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { knownAliasText } from "../checks/worn-aliases.ts";
import { type SelectOption, selectOptions, typedNumber } from "../fields/fields.ts";
import { handlePersonChoice, personOptions } from "../picker/person-select.ts";
import { dataAt } from "../view/control.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";

interface RowModel {
  key: string;
  name: string;
  img: string | null;
  /** The name of the alias that the character has on. */
  alias: string | null;
  npcs: SelectOption[];
  skills: SelectOption[];
}

interface DowntimeModel {
  days: number | null;
  rows: RowModel[];
  /** A sentence for each NPC who knows the alias of whoever works on them. */
  knownAliases: string[];
  note: string;
  problem: string | null;
  off: boolean;
}

function create(close: () => void): View {
  let days: number | null = rulesContext().rules.dayWindow;
  // Both are by the key of the character who works on someone.
  const npcs = new Map<string, Person | null>();
  const skills = new Map<string, Skill>();
  let isRolling = false;
  /** Gives the skill that a character's list shows: the one chosen, or else Diplomacy, if the rule set has it. */
  function skillOf(key: string): Skill {
    const offered = courtingSkills();
    const wanted = [skills.get(key), "diplomacy", offered[0]] as const;
    return wanted.find((skill) => skill && offered.includes(skill)) ?? "diplomacy";
  }
  const courtships = (): Courtship[] =>
    party().flatMap((character) => {
      const npc = npcs.get(keyOf(character));
      return npc ? { character, npc, skill: skillOf(keyOf(character)) } : [];
    });

  function findProblem(): string | null {
    return unlessRefused(() => {
      requireCourtable(courtships(), days ?? 0);
      return null;
    }, errorText);
  }

  function model(): DowntimeModel {
    const { daysNeeded, dayWindow } = rulesContext().rules;
    const isEmpty = courtships().length === 0;
    const problem = isEmpty ? null : findProblem();
    return {
      days,
      rows: party().map((character) => {
        const key = keyOf(character);
        const npc = npcs.get(key);
        const alias = wornAlias(character);
        return {
          key,
          name: nameOf(character),
          img: alias?.img ?? character.img,
          alias: alias?.name ?? null,
          npcs: personOptions(t("downtime.nobody"), npc ? keyOf(npc) : null, isListedNpc),
          skills: selectOptions(
            courtingSkills().map((skill) => [skill, t(`skill.${skill}`)]),
            skillOf(key),
          ),
        };
      }),
      knownAliases: courtships().flatMap(({ npc, character }) => knownAliasText(npc, character) ?? []),
      note: t("downtime.note", { daysNeeded, dayWindow }),
      problem,
      off: isEmpty || problem !== null || isRolling,
    };
  }

  return new View({
    template,
    model,
    actions: {
      days: (control) => (days = typedNumber(control)),
      npc: (select) => handlePersonChoice(select, isListedNpc, (npc) => npcs.set(dataAt(select, "key"), npc)),
      skill: (select) => skills.set(dataAt(select, "key"), select.value as Skill),
      async roll() {
        if (isRolling) return;
        isRolling = true;
        reportFailures(await passDowntime(courtships(), days ?? 0).finally(() => (isRolling = false)));
        close();
      },
    },
  });
}

export function openDowntimeDialog(): Promise<void> {
  requireGm();
  return openWindow({ id: "downtime", title: t("downtime.title"), width: 520, isDialog: true, reuse: true, create });
}
