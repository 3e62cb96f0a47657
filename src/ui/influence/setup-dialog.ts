// The dialog that starts an influence encounter, or changes the one that is running: its guests and its rounds.
import template from "../../../templates/influence/setup.hbs";
import { t } from "../../host/text.ts";
import { requireInRange } from "../../rules/basics/limits.ts";
import { skillsFor } from "../../rules/influence/profile.ts";
import type { BulkResult } from "../../store/commit/bulk.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { PROFILE_LINES, profileOf } from "../../world/facts/profile.ts";
import { influencePointsOf } from "../../world/influence/points.ts";
import { guestAppearance, saveEncounter } from "../../world/influence/running.ts";
import { documentsWith, party } from "../../world/people/lists.ts";
import { isListedNpc, isNpc } from "../../world/people/roles.ts";
import { encounterGuests, runningEncounter } from "../../world/room/encounter.ts";
import { npcsInRoom } from "../../world/room/room.ts";
import { distinctNamesOf, sortByName } from "../../world/visibility/names.ts";
import { viewerFor } from "../../world/visibility/viewer.ts";
import { knownAs, type NameAndPortrait } from "../../world/visibility/visibility.ts";
import { npcAt, typedNumber } from "../fields/fields.ts";
import { pickPerson } from "../picker/picker.ts";
import { Pager } from "../view/pager.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import { openProfile } from "./profile-window.ts";

const USUAL = { rounds: 3, seconds: 15 * 60 };
const ROWS_PER_PAGE = 30;

interface CandidateModel extends NameAndPortrait {
  npc: string;
  isGuest: boolean;
  /** Says what players will know them as. */
  seenAs: string;
  profile: string;
  hasProfile: boolean;
  /** Asks whether the points that they have from before are to start again. It is null if they have none. */
  restart: { label: string; isOn: boolean } | null;
}

interface SetupModel {
  candidates: CandidateModel[];
  more: string | null;
  rounds: number | null;
  minutes: number | null;
  tellsNames: boolean;
  start: string;
}

const hasProfile = (npc: Person): boolean => profileOf(npc).length > 0;

function toggleIn(people: Set<Person>, npc: Person, isOn: boolean): void {
  if (isOn) people.add(npc);
  else people.delete(npc);
}

function createView(onSaved: (result: BulkResult) => void, close: () => void): View {
  const running = runningEncounter();
  const present = encounterGuests().map(({ npc }) => npc);
  const prepared = sortByName(documentsWith(PROFILE_LINES).filter(isActor).filter(isListedNpc).filter(hasProfile));
  const guests = new Set(running ? present : npcsInRoom().filter(hasProfile));
  let candidates = [...new Set([...guests, ...prepared, ...npcsInRoom()])];
  const restarted = new Set<Person>();
  const pager = new Pager(ROWS_PER_PAGE);
  let rounds: number | null = (running ?? USUAL).rounds;
  let minutes: number | null = (running ?? USUAL).seconds / 60;
  let tellsNames = false;

  function candidateModel(npc: Person, name: string): CandidateModel {
    const skills = skillsFor(profileOf(npc), "influence").length;
    const count = guests.has(npc) && !present.includes(npc) ? influencePointsOf(npc) : 0;
    const seen = knownAs(npc, { viewer: viewerFor(...party()), as: guestAppearance(npc, tellsNames) });
    return {
      npc: keyOf(npc),
      name,
      img: npc.img,
      isGuest: guests.has(npc),
      seenAs: t("influence.seenAs", { name: seen.name }),
      profile: hasProfile(npc) ? t("influence.skillCount", { count: skills }) : t("influence.addProfile"),
      hasProfile: hasProfile(npc),
      restart: count > 0 ? { label: t("influence.restart", { count }), isOn: restarted.has(npc) } : null,
    };
  }

  function model(): SetupModel {
    const { rows, more } = pager.page([...distinctNamesOf(candidates)]);
    return {
      candidates: rows.map(([npc, name]) => candidateModel(npc, name)),
      more,
      rounds,
      minutes,
      tellsNames,
      start: t(running ? "points.save" : "influence.start"),
    };
  }

  const view: View = new View({
    template,
    model,
    actions: {
      guest: (control) => toggleIn(guests, npcAt(control), control.checked),
      restart: (control) => toggleIn(restarted, npcAt(control), control.checked),
      profile(control) {
        const npc = npcAt(control);
        return openProfile(npc, () => void view.run(() => guests.add(npc)));
      },
      async add() {
        const npc = await pickPerson(t("influence.addGuest"), (person) => isNpc(person) && !guests.has(person));
        if (!npc) return;
        guests.add(npc);
        candidates = [...new Set([npc, ...candidates])];
      },
      more: () => pager.more(),
      rounds: (control) => (rounds = typedNumber(control)),
      minutes: (control) => (minutes = typedNumber(control)),
      tellsNames: ({ checked }) => (tellsNames = checked),
      async start() {
        const lengths = {
          rounds: requireInRange("rounds", rounds ?? USUAL.rounds),
          seconds: minutes === null ? USUAL.seconds : 60 * requireInRange("minutes", minutes),
        };
        const chosen = candidates.filter((npc) => guests.has(npc));
        onSaved(await saveEncounter({ guests: chosen, restarted: [...restarted], tellsNames, ...lengths }));
        close();
      },
    },
  });
  view.root.classList.add("aff-encounter-setup");
  return view;
}

export async function openEncounterSetup(onSaved: (result: BulkResult) => void): Promise<void> {
  requireGm();
  await openWindow({
    id: "encounter-setup",
    title: t("influence.title"),
    width: 560,
    height: 540,
    isDialog: true,
    reuse: true,
    create: (close) => createView(onSaved, close),
  });
}
