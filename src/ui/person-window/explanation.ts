// Says how an NPC treats the party, and why. Whatever is the same for several characters is said once.
import { groupBy } from "../../host/lists.ts";
import { conductText, listText, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { inheritedDegree } from "../../rules/engine/factions.ts";
import type { Person } from "../../store/flags/documents.ts";
import type { LoadedDocument } from "../../store/load.ts";
import { isAliasKey } from "../../store/schemas/keys.ts";
import { DEFAULT, subjectsOf, type Toward } from "../../world/attitudes/toward.ts";
import { daysAgoText } from "../../world/clock/calendar.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { originText } from "../../world/history/change-text.ts";
import { latestReasons } from "../../world/history/history.ts";
import { party } from "../../world/people/lists.ts";
import { nameAt, peopleText } from "../../world/visibility/names.ts";
import type { FaceModel } from "../attitudes/faces.ts";
import { historyLineModel } from "../changes/history-line.ts";

export interface ExplanationModel {
  /** How the NPC treats each group of characters. `why` is the reason that just those share, if there is one. */
  conduct: { who: string; degree: Degree; text: string; why: string | undefined }[];
  /** The reasons that cut across those groups. */
  reasons: { who: string; text: string }[];
}

/** Why one attitude is as it is: the faction that it comes from, if any, and its latest reason. */
interface Why {
  toward: Toward;
  origin: string | null;
  latest: { steps: string; reason: string; when: string } | null;
}

function whyOf(npc: Person, loaded: LoadedDocument, { toward, summary }: FaceModel): Why {
  const [line] = latestReasons(npc, loaded, subjectsOf(toward), 1);
  const inherited = inheritedDegree(loaded.state, toward === DEFAULT ? "" : toward, rulesContext());
  return {
    toward,
    origin: summary?.follows && inherited.faction ? originText(inherited) : null,
    latest: line ? { steps: historyLineModel(line).steps, reason: line.reason, when: daysAgoText(line.time) } : null,
  };
}

const wordWhy = ({ origin, latest }: Why): string =>
  [origin, latest && t("dossier.reason", latest).trim()].filter(Boolean).join(" · ");

/** Words why one attitude is as it is. The text is empty if nothing explains it. */
export const whyText = (npc: Person, loaded: LoadedDocument, face: FaceModel): string =>
  face.summary ? wordWhy(whyOf(npc, loaded, face)) : "";

const charactersIn = (alike: readonly { toward: Toward }[]): string[] =>
  alike.map(({ toward }) => toward).filter((toward) => toward !== DEFAULT);

/** Names some characters and aliases. The party is still "the party" when an alias is named beside it. */
function towardText(subjects: readonly string[]): string {
  if (subjects.length === 0) return t("dossier.byDefault");
  const characters = subjects.filter((key) => !isAliasKey(key));
  const isParty = characters.length > 1 && characters.length === party().length;
  const aliases = subjects.filter(isAliasKey).map((key) => nameAt(key));
  return t("dossier.toward", { who: isParty ? listText([t("common.theParty"), ...aliases]) : peopleText(subjects) });
}

/** Words a reason that several attitudes share. It says how far they moved only if that was the same for all. */
function sharedWhyText([first, ...others]: readonly Why[]): string {
  if (!first) return "";
  const movedAlike = others.every(({ latest }) => latest?.steps === first.latest?.steps);
  return wordWhy(movedAlike || !first.latest ? first : { ...first, latest: { ...first.latest, steps: "" } });
}

/** Explains the faces of the party and of the default. The default's conduct is given only while there is no party. */
export function explanationModel(npc: Person, loaded: LoadedDocument, faces: readonly FaceModel[]): ExplanationModel {
  const readable = faces.flatMap((face) => (face.summary ? { ...face, degree: face.summary.degree } : []));
  const hasParty = charactersIn(faces).length > 0;
  const described = readable.filter(({ toward }) => toward !== DEFAULT || !hasParty);
  const whys = readable.map((face) => whyOf(npc, loaded, face)).filter(wordWhy);
  const alikeWhys = groupBy(whys, ({ origin, latest }) => JSON.stringify([origin, latest?.reason, latest?.when]));
  const reasons = [...alikeWhys.values()].map((alike) => ({
    who: towardText(charactersIn(alike)),
    text: sharedWhyText(alike),
  }));
  const conduct = [...groupBy(described, ({ degree }) => degree)].map(([degree, alike]) => {
    const who = towardText(charactersIn(alike));
    return { who, degree, text: conductText(degree), why: reasons.find((reason) => reason.who === who)?.text };
  });
  return { conduct, reasons: reasons.filter(({ who }) => conduct.every((line) => line.who !== who)) };
}
