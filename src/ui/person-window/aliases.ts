// A character's aliases on their own page. The GM makes and changes them, and the GM or the owner puts one on.
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type AffinityDocument, isActor, isArchived, keyOf, type Person } from "../../store/flags/documents.ts";
import { editAlias, makeAlias, removeAlias, wearAlias } from "../../world/aliases/edits.ts";
import { type Alias, aliasAt, aliasesOf, knowsAlias, wornAlias } from "../../world/people/aliases.ts";
import { documentsWith } from "../../world/people/lists.ts";
import { KNOWN_ALIASES } from "../../world/people/record-kinds.ts";
import { isNpc } from "../../world/people/roles.ts";
import { nameOf, peopleText } from "../../world/visibility/names.ts";
import { lastBulkChangeOf, type LastChangeBar, lastChangeOf } from "../changes/last-change.ts";
import { handleOf, keyOfHandle } from "../fields/handles.ts";
import { type MenuModel, menuModel } from "../parts/menu.ts";
import { type SentenceModel, sentenceModel } from "../parts/sentence.ts";
import { choosePicture } from "../picker/picture.ts";
import { pickPerson } from "../picker/picker.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";
import type { View } from "../view/view.ts";
import { markKnown } from "./known-aliases.ts";

interface AliasModel {
  key: string;
  name: string;
  img: string | null;
  worn: boolean;
  /** What only a GM is shown. */
  gm: { knownBy: SentenceModel; menu: MenuModel } | null;
}

/** The model of person-window/aliases.hbs. */
export interface AliasesModel {
  aliases: AliasModel[];
  /** The character's key, for a GM, who can add an alias. */
  addsTo: string | null;
}

const isPresent = (doc: AffinityDocument): boolean => isActor(doc) && !isArchived(doc);

function knownByText({ key }: Alias): SentenceModel {
  const keys = documentsWith(KNOWN_ALIASES)
    .filter((doc) => isPresent(doc) && knowsAlias(doc, key))
    .map(keyOf);
  return sentenceModel((naming) =>
    keys.length > 0
      ? t("alias.knownBy", { names: peopleText(keys, naming), count: keys.length })
      : t("alias.knownByNobody"),
  );
}

const aliasMenu = ({ key: value, name, img }: Alias): MenuModel =>
  menuModel(
    t("alias.menu", { alias: name }),
    [
      {
        action: "addAccomplice",
        value,
        icon: "user-check",
        text: t("alias.addAccomplice"),
        hint: t("alias.knowsHint"),
      },
    ],
    [
      img !== null && { action: "removeAliasPicture", value, icon: "image", text: t("alias.removePicture") },
      { action: "removeAlias", value, icon: "trash", text: t("alias.remove"), hint: t("alias.removeHint") },
    ],
  );

/** Lists a character's aliases. It returns null for a player whose character has none. */
export function aliasesModel(character: Person): AliasesModel | null {
  const { isGM } = game.user;
  const aliases = aliasesOf(character).map((alias) => ({
    key: handleOf(alias.key),
    name: alias.name,
    img: alias.img,
    worn: wornAlias(character)?.key === alias.key,
    gm: isGM ? { knownBy: knownByText(alias), menu: aliasMenu(alias) } : null,
  }));
  return isGM || aliases.length > 0 ? { aliases, addsTo: isGM ? keyOf(character) : null } : null;
}

export function aliasActions(character: Person, bar: LastChangeBar, view: () => View): Record<string, ViewAction> {
  function aliasOn(control: Control): Alias {
    const alias = aliasAt(keyOfHandle(dataAt(control, "alias")));
    if (!alias) throw new Refusal("unknownAlias", { name: nameOf(character), alias: dataAt(control, "name") });
    return alias;
  }
  const edit = (alias: Alias, look: Parameters<typeof editAlias>[1]): Promise<void> =>
    bar.run(view(), async () => lastBulkChangeOf(await editAlias(alias, look), () => t("alias.saved")));

  return {
    addAlias: ({ value: name }) =>
      name.trim() &&
      bar.run(view(), async () => lastBulkChangeOf(await makeAlias(character, { name }), () => t("alias.made"))),
    renameAlias: (control) => edit(aliasOn(control), { name: control.value }),
    aliasPicture(control) {
      const alias = aliasOn(control);
      return choosePicture(alias.img, (img) => view().run(() => edit(alias, { img })));
    },
    removeAliasPicture: (control) => edit(aliasOn(control), { img: null }),
    removeAlias(control) {
      const alias = aliasOn(control);
      const text = t("person.removed", { name: alias.name });
      return bar.run(view(), async () => lastBulkChangeOf(await removeAlias(alias), () => text));
    },
    async wearAlias(control) {
      const alias = aliasOn(control);
      const wears = control.checked;
      const change = await wearAlias(character, wears ? alias : null);
      const text = t(wears ? "alias.putOn" : "alias.takenOff", { name: nameOf(character), alias: alias.name });
      // A player has no Undo, and takes this back with the same box.
      if (game.user.isGM) bar.last = lastChangeOf(change, text) ?? bar.last;
      view().announce(text);
    },
    async addAccomplice(control) {
      const alias = aliasOn(control);
      const title = t("alias.whoKnows", { alias: alias.name });
      const npc = await pickPerson(title, (person) => isNpc(person) && !knowsAlias(person, alias.key));
      if (npc) await bar.run(view(), () => markKnown(npc, alias, true));
    },
  };
}
