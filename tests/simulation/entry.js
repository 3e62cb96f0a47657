// The module, with what its cards and its windows call made reachable without a page.
import "../world/inside-influence.js";
import "../world/inside-points.js";
import { setting } from "../../src/host/settings.ts";
import { errorText } from "../../src/host/text.ts";
import { keyOf } from "../../src/store/flags/documents.ts";
import { keysOfKind, recordValue } from "../../src/store/values.ts";
import { markAliasKnown } from "../../src/world/aliases/see-through.ts";
import { requestOn } from "../../src/world/chat/card-data.ts";
import { applyByClick, backfire, stepAfterCheck, undoByClick } from "../../src/world/checks/clicks.ts";
import { cardStatus } from "../../src/world/checks/status.ts";
import { renameFaction } from "../../src/world/factions/edits.ts";
import { editFact, factsOf } from "../../src/world/facts/facts.ts";
import { hideFact, removeFact, revealFacts } from "../../src/world/facts/reveal.ts";
import { eventReplacedBy, personOnAttempt } from "../../src/world/influence/cards.ts";
import { aliasesOf, keyWorn } from "../../src/world/people/aliases.ts";
import { membershipsOf } from "../../src/world/people/memberships.ts";
import { findPerson, personAt, personOrFactionAt } from "../../src/world/people/people.ts";
import { UNCOUNTED } from "../../src/world/points/record-kinds.ts";
import { trackOf } from "../../src/world/points/tracks.ts";
import { editPromise, settlePromise } from "../../src/world/promises/edits.ts";
import { allPromises } from "../../src/world/promises/promises.ts";
import { chooseRuleSet } from "../../src/world/rule-sets/choose.ts";
import { deletedPeople } from "../../src/world/same-person/deleted-people.ts";
import { samePerson } from "../../src/world/same-person/merge.ts";
import { nameSession } from "../../src/world/sessions/edits.ts";
import { lastSession } from "../../src/world/sessions/sessions.ts";

Object.assign(globalThis.inside, {
  apply: (message, _key, tn = null) => applyByClick(message, { ...requestOn(message), tn }),
  undo: undoByClick,
  backfire,
  step: (message, key) => stepAfterCheck(message, key, 1, false),
  cardStatus: (message, key) => personAt(key) && cardStatus(message, requestOn(message), personAt(key)),
  choose: (choice) => chooseRuleSet(choice, choice === "own" ? setting("ownRuleSet") : undefined),
  uncountedOn: (doc) => keysOfKind(doc, UNCOUNTED).filter((id) => recordValue(doc, UNCOUNTED, id)),
  deletedPeople,
  errorText,
  findPerson,
  renameFaction,
  samePerson,
  ...{ factsOf, editFact, hideFact, removeFact, revealFacts },
  ...{ allPromises, editPromise, settlePromise },
  ...{ aliasesOf, keyWorn, markAliasKnown },
  ...{ lastSession, nameSession },
  ...{ keyOf, membershipsOf, personOrFactionAt, trackOf },
  ...{ eventReplacedBy, personOnAttempt },
});
