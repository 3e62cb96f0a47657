// The tick boxes on an NPC's page that say whether they know who is behind each alias that they have to do with.
import { t } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import { markAliasKnown } from "../../world/aliases/see-through.ts";
import { type Alias, aliasAt, allAliases, knowsAlias } from "../../world/people/aliases.ts";
import { nameAt, nameOf } from "../../world/visibility/names.ts";
import { subjectsWithFaces } from "../attitudes/faces.ts";
import { type LastChange, type LastChangeBar, lastChangeOf } from "../changes/last-change.ts";
import type { ViewAction } from "../view/control.ts";
import type { View } from "../view/view.ts";

export interface KnownAliasModel {
  key: string;
  text: string;
  known: boolean;
}

const namesOf = ({ name, of }: Alias): Record<string, string> => ({ alias: name, name: nameAt(of) });

/** Marks that an NPC knows an alias, or does not. No attitude moves. */
export const markKnown = async (npc: Person, alias: Alias, isKnown: boolean): Promise<LastChange | null> =>
  lastChangeOf(
    await markAliasKnown(npc, alias, isKnown),
    t(isKnown ? "alias.nowKnows" : "alias.nowFooled", { ...namesOf(alias), npc: nameOf(npc) }),
  );

export class KnownAliases {
  readonly #npc: Person;
  /** The aliases that have been listed. One stays after its tick is taken away, so that no box moves under the pointer. */
  readonly #listed = new Set<string>();

  constructor(npc: Person) {
    this.#npc = npc;
  }

  /** Lists the aliases that are in use with the NPC, and those that they know. */
  model(): KnownAliasModel[] {
    const aliases = allAliases().filter(({ removed }) => !removed);
    const inUse = aliases.length > 0 ? subjectsWithFaces(this.#npc) : [];
    return aliases.flatMap((alias) => {
      const known = knowsAlias(this.#npc, alias.key);
      if (known || inUse.includes(alias.key)) this.#listed.add(alias.key);
      return this.#listed.has(alias.key) ? { key: alias.key, text: t("alias.knowsThat", namesOf(alias)), known } : [];
    });
  }

  actions(bar: LastChangeBar, view: () => View): Record<string, ViewAction> {
    return {
      knowsAlias: ({ dataset, checked }) => {
        const alias = aliasAt(dataset.field ?? "");
        return alias && bar.run(view(), () => markKnown(this.#npc, alias, checked));
      },
    };
  }
}
