// Saves an unlinked token's own attitudes and details to its actor, and so to the actor's other tokens.
import { enqueue } from "../../host/queue.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { applyElapsedTime } from "../../rules/engine/standing.ts";
import {
  FOLLOWS_ACTOR,
  type RecordContent,
  type RecordPath,
  relationValues,
  subjectOf,
} from "../../rules/log/records.ts";
import { type BulkResult, commitInTurns } from "../../store/commit/bulk.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadDocument, requireReadable, savableRecords } from "../../store/load.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { copiedHistoryRecords } from "./copy-history.ts";
import { replacementRecords } from "./relations.ts";

/**
 * Saves what is lasting in a token's records to its actor. Whatever runs on a timer stays with the token that was
 * talked to, which keeps that relation. In all else the token follows its actor again.
 */
export async function saveToActor(token: Person): Promise<BulkResult> {
  const actor = token.token?.baseActor;
  if (!actor) throw new Refusal("unknownActor", { name: token.name });
  const [onToken, onActor] = await enqueue(
    keyOf(token),
    async () => [loadDocument(token), loadDocument(actor)] as const,
  );
  requireReadable(onToken, Object.keys(onToken.unreadable));
  const ownRecords = savableRecords(token).filter(([path]) => subjectOf(path) !== keyOf(actor));
  const subjects = [...new Set(ownRecords.flatMap(([path]) => subjectOf(path) ?? []))];

  const toActor = Object.fromEntries(
    ownRecords
      .filter(([path]) => subjectOf(path) === null)
      .map(([path, { value }]): [RecordPath, RecordContent] => [path, { value }]),
  );
  const running: (string | null)[] = [];
  for (const subject of subjects) {
    const { permanent, marks, lies, chemistry, label, until } = applyElapsedTime(
      onToken.state,
      subject,
      rulesContext(),
    );
    const lasting = {
      ...applyElapsedTime(onActor.state, subject, rulesContext()),
      permanent,
      marks,
      lies,
      chemistry,
      label,
    };
    Object.assign(
      toActor,
      replacementRecords(onActor, subject, onToken.state.relations[subject] ? relationValues(subject, lasting) : {}),
    );
    if (until !== null) running.push(subject);
  }
  const toToken = Object.fromEntries(
    ownRecords.filter(([path]) => !running.includes(subjectOf(path))).map(([path]) => [path, FOLLOWS_ACTOR]),
  );

  const first = { doc: actor, put: { ...toActor, ...copiedHistoryRecords(token, actor) }, names: onToken.names };
  return commitInTurns([[first], [{ doc: token, put: toToken }]], { cause: "savedToActor", isHandover: true });
}
