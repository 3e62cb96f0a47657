// The top of the editor: whose attitude it shows, and toward whom.
import { t } from "../../host/text.ts";
import { isActor, keyOf } from "../../store/flags/documents.ts";
import type { LoadedDocument } from "../../store/load.ts";
import { DEFAULT, PARTY } from "../../world/attitudes/toward.ts";
import { aliasAt } from "../../world/people/aliases.ts";
import { personAt } from "../../world/people/people.ts";
import { fullNameAt, nameAt, nameOf } from "../../world/visibility/names.ts";
import type { FaceModel } from "../attitudes/faces.ts";
import { relationTitle } from "../attitudes/summary.ts";
import { emblemAt } from "../parts/faction-badge.ts";
import type { EditorState } from "./state.ts";

type Portrait = Pick<FaceModel, "name" | "img" | "icon" | "emblem">;

export interface HeaderModel {
  /** The two names in one phrase, such as "Marta toward Aria". */
  title: string;
  holder: Portrait;
  subject: Portrait;
}

function subjectPortrait({ toward }: EditorState, { names }: LoadedDocument): Portrait {
  if (toward === PARTY) return { name: t("common.theParty"), img: null, icon: "users", emblem: null };
  if (toward === DEFAULT) return { name: t("editor.byDefault"), img: null, icon: "asterisk", emblem: null };
  const person = aliasAt(toward) ?? personAt(toward);
  const name = nameAt(toward, names[toward]);
  return { name, img: person?.img ?? null, icon: person ? null : "user-slash", emblem: emblemAt(toward) };
}

export function headerModel(state: EditorState, loaded: LoadedDocument): HeaderModel {
  const { npc, toward } = state;
  const name = nameOf(npc);
  const subject = subjectPortrait(state, loaded);
  return {
    title: relationTitle(name, toward, aliasAt(toward) ? fullNameAt(toward) : subject.name),
    holder: { name, img: isActor(npc) ? npc.img : null, icon: null, emblem: emblemAt(keyOf(npc)) },
    subject,
  };
}
