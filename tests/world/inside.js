// The module, with what its deed dialog, its chronicle and its other windows call made reachable without a page.
import * as v from "valibot";
import "../../src/main.ts";
import { finishChange } from "../../src/store/commit/finish.ts";
import { commit } from "../../src/store/commit/commit.ts";
import { crossings } from "../../src/store/commit/crossings.ts";
import { archivedAt, keyOf } from "../../src/store/flags/documents.ts";
import { loadDocument } from "../../src/store/load.ts";
import { allKinds, recordKind, registerKinds } from "../../src/store/schemas/kinds.ts";
import { anyKey, changeId, factionId, personKey, userText } from "../../src/store/schemas/schemas.ts";
import { undoAt, undoTargetFor } from "../../src/store/undo/targets.ts";
import { unfinishedChanges } from "../../src/store/undo/unfinished.ts";
import { undoModel } from "../../src/ui/changes/undo.ts";
import { recordValue } from "../../src/store/values.ts";
import { archiveList, removeForGood } from "../../src/world/archive/archive.ts";
import { saveToActor } from "../../src/world/attitudes/save-to-actor.ts";
import { requestOn } from "../../src/world/chat/card-data.ts";
import { applyByClick, gradeByClick, undoByClick, useAsCheck } from "../../src/world/checks/clicks.ts";
import { cardStatus, resultFor } from "../../src/world/checks/status.ts";
import { targetsBackTo } from "../../src/world/chronicle/back-to.ts";
import { Chronicle } from "../../src/world/chronicle/chronicle.ts";
import {
  headersOfChanged,
  itemStatus,
  movementsOn,
  recordLinesOn,
  wordMovement,
} from "../../src/world/chronicle/item.ts";
import { secondsIn } from "../../src/world/clock/calendar.ts";
import { rulesContext } from "../../src/world/clock/rules-context.ts";
import { delayedEffectsOf, pendingDelayedEffects } from "../../src/world/deeds/delayed-effects.ts";
import { findRecordedDeed, lastRecordedAt, preparedIdPrefix } from "../../src/world/deeds/prepared.ts";
import { recordDeed } from "../../src/world/deeds/record.ts";
import { resolveDelayedEffect } from "../../src/world/deeds/resolve.ts";
import { suggestionsFor } from "../../src/world/deeds/spread.ts";
import { passDowntime } from "../../src/world/downtime/downtime.ts";
import { addFaction, editMemberships, followEdit, leaveEdit, removeFaction } from "../../src/world/factions/edits.ts";
import { overridingMembers } from "../../src/world/factions/members.ts";
import { emblemOf, saveEmblem } from "../../src/world/factions/profile.ts";
import { memberShiftAfter } from "../../src/world/factions/shift-members.ts";
import { saveTitle, titleOf } from "../../src/world/factions/titles.ts";
import { hideFact } from "../../src/world/facts/reveal.ts";
import { allOpenLies } from "../../src/world/history/all-lies.ts";
import { latestReasons } from "../../src/world/history/history.ts";
import { saveReason, shareReason } from "../../src/world/history/reasons.ts";
import { historyOf } from "../../src/world/history/relation-history.ts";
import { nameAt } from "../../src/world/visibility/names.ts";
import { attitudeTimeline } from "../../src/world/history/timeline.ts";
import {
  acquaintancesAt,
  beliefsAbout,
  possibleAcquaintanceKeys,
  sharedReasons,
} from "../../src/world/knowledge/acquaintances.ts";
import { contactNames } from "../../src/world/knowledge/contacts.ts";
import { scoreToward } from "../../src/world/knowledge/feelings.ts";
import { markOwnNames, masksOf, setKnownAs, tellGone, tellName } from "../../src/world/knowledge/masks.ts";
import { contactsNamed } from "../../src/world/knowledge/typed-names.ts";
import { noteTextFor, saveNote } from "../../src/world/knowledge/notes.ts";
import { dossierOf, saveDossier } from "../../src/world/people/dossier.ts";
import { factions } from "../../src/world/people/factions.ts";
import { personAt } from "../../src/world/people/people.ts";
import { recapText, writeRecap } from "../../src/world/recap/page.ts";
import { gmRecap } from "../../src/world/recap/gm.ts";
import { lastSessionRecap, playersRecap } from "../../src/world/recap/players.ts";
import { since } from "../../src/world/recap/span.ts";
import { addToRoom, npcsInRoom, takeOutOfRoom } from "../../src/world/room/room.ts";
import { joinSessions, nameSession } from "../../src/world/sessions/edits.ts";
import { byPeriod } from "../../src/world/sessions/periods.ts";
import { isFoldedAway } from "../../src/world/sessions/prep.ts";
import { allSessions, isRunning, lastSession, lastSessionBefore, storyOf } from "../../src/world/sessions/sessions.ts";
import { searchOf } from "../../src/world/search/search.ts";
import { clashesInMerge } from "../../src/world/same-person/merge.ts";
import { currentDegreesOf } from "../../src/world/summaries/current-degrees.ts";
import { arrangementOf, saveArrangement } from "../../src/world/web/arrangements.ts";

globalThis.inside = {
  chronicle: (filter = {}) =>
    new Chronicle().find(filter).map((each) => ({
      id: each.id,
      cause: each.cause,
      reason: each.reason,
      status: itemStatus(each),
      lines: headersOfChanged(each)
        .flatMap((header) => movementsOn(header))
        .map((movement) => wordMovement(movement, nameAt)),
    })),
  recordLines: (id) => new Chronicle().all.find((each) => each.id === id).headers.flatMap(recordLinesOn),
  timeline: (npc, subject) =>
    attitudeTimeline(npc, keyOf(subject)).map(({ degree, follows, change }) => [
      degree,
      follows?.source ?? "own",
      change?.cause ?? null,
    ]),
  history: (npc, subject) =>
    historyOf(npc, loadDocument(npc), keyOf(subject), 20).lines.map(({ cause, status }) => [cause, status]),
  reasons: (npc, subject) => latestReasons(npc, loadDocument(npc), [keyOf(subject)], 3).map(({ reason }) => reason),
  /** The GM's recap of the whole campaign. */
  gmRecap: ({ withPrep = false } = {}) =>
    recapText(
      "",
      gmRecap(new Chronicle().all.flatMap(({ headers }) => headers.filter((each) => withPrep || !isFoldedAway(each)))),
    ),
  allSessions,
  lastSession,
  lastSessionBefore,
  isRunning,
  nameSession,
  joinSessions,
  allOpenLies,
  hideFact,
  sessionRecap: (session) => recapText("", gmRecap(storyOf(session))),
  /** The reasons in the chronicle, under the name of each session, or null for a break. */
  periods: () =>
    byPeriod(new Chronicle().all.filter(({ reason }) => reason)).map(([{ session }, items]) => [
      session?.name ?? null,
      items.map(({ reason }) => reason),
    ]),
  /** A change's status, read with its documents in their usual order and in the reverse. */
  statusBothWays(id) {
    const item = new Chronicle().all.find((each) => each.id === id);
    return [item, { ...item, headers: item.headers.toReversed() }].map((each) => itemStatus(each));
  },
  playersRecap: (characters, time = -Infinity) => recapText("", playersRecap(characters, since({ time }))),
  lastSessionRecap(character) {
    const recap = lastSessionRecap(character);
    return recap && recapText(recap.date, recap.sections);
  },
  playersRecapFrom(id, characters) {
    const { all } = new Chronicle();
    const start = all.find((each) => each.id === id);
    return recapText("", playersRecap(characters, since(start)));
  },
  currentDegrees: (npc, subjects) => currentDegreesOf(npc, subjects.map(keyOf), rulesContext()),

  /** The status of a check's card on each of its NPCs, as `[key, status]`. It is empty for any other message. */
  cardStatuses(message) {
    const request = requestOn(message);
    return (request?.npcs ?? []).map((key) => [key, personAt(key) && cardStatus(message, request, personAt(key))]);
  },
  /** The result that a check's card shows for an NPC. */
  cardResult: (message, npc) => resultFor(message, requestOn(message), npc),
  /** Clicks Apply on a check's card. */
  applyCard: (message) => applyByClick(message, requestOn(message)),
  /** Clicks a grade on a check's card, after making some edits to it. */
  gradeCard: (message, grade, edits) => gradeByClick(message, { ...requestOn(message), ...edits }, grade),
  undoCard: undoByClick,
  useAsCheck,
  /** The delayed effects of deeds that have yet to be applied or dropped. */
  pendingNews: () =>
    pendingDelayedEffects().map((each) => ({
      id: each.id,
      text: each.text,
      target: each.who,
      doers: each.doers,
      steps: each.steps,
      dueAt: each.due,
      isDue: each.isDue,
    })),
  applyNews: (id) => resolveDelayedEffect(id, true),
  /** What People we know lists for a character, with this user's own notes. */
  peopleKnown: (character) =>
    possibleAcquaintanceKeys(character)
      .flatMap((key) => acquaintancesAt(character, key))
      .map((known) => ({
        key: known.key,
        name: known.name,
        portrait: known.img,
        metAt: known.time,
        place: known.place,
        isGone: known.gone,
        beliefs: beliefsAbout(character, known).map(({ subject, degree, since }) => [subject, degree, since]),
        reasons: sharedReasons(character, known, 5).map(({ reason }) => reason),
        note: noteTextFor(game.user, character, known),
      })),

  leave: (npc, { id }) => editMemberships(npc, leaveEdit(id)),
  follow: (npc, { id }) => editMemberships(npc, followEdit(id)),
  commit,
  addFaction,
  allKinds,
  archivedAt,
  attitudeTimeline,
  preparedIdPrefix,
  recordKind,
  registerKinds,
  saveNote,
  acquaintancesAt,
  v,
  fieldSchemas: { personKey, anyKey, factionId, userText, changeId },
  archiveList,
  arrangementOf,
  clashesInMerge,
  crossings,
  changesBackTo: (id) => targetsBackTo(new Chronicle().all, id).map(({ entry }) => entry.id),
  delayedEffectsOf,
  dossierOf,
  factions,
  findRecordedDeed,
  finishChange,
  lastRecordedAt,
  memberShiftAfter,
  recordValue,
  removeForGood,
  saveArrangement,
  saveDossier,
  saveToActor,
  undoAt,
  undoModel,
  undoTargetFor,
  unfinishedChanges,
  overridingMembers,
  passDowntime,
  saveReason,
  shareReason,
  pendingDelayedEffects,
  recordDeed,
  removeFaction,
  secondsIn,
  resolveDelayedEffect,
  suggestionsFor,
  writeRecap,
  markOwnNames,
  masksOf,
  setKnownAs,
  tellGone,
  tellName,
  /** The names of all whom a name in a command fits best, as this user knows them. */
  named: (typed) => [...contactNames(contactsNamed(typed, [])).values()],
  /** The names of those among some people and factions whom the GM's search finds. */
  found: (typed, docs) =>
    searchOf(docs.map((doc) => ({ key: keyOf(doc), name: doc.name })))(typed).items.map(({ name }) => name),
  scoreToward,
  emblemOf,
  saveEmblem,
  saveTitle,
  titleOf,
  addToRoom,
  npcsInRoom,
  takeOutOfRoom,
};
