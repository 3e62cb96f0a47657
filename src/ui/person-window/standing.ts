// Who likes a character or one of their aliases, and who dislikes them: every NPC and faction that is not Neutral toward
// them, strongest first.
import { getOrCompute } from "../../host/caches.ts";
import { sortedBy } from "../../host/lists.ts";
import { t } from "../../host/text.ts";
import { stepOf } from "../../host/rule-set.ts";
import { rank } from "../../rules/basics/degrees.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { factionKey } from "../../store/schemas/keys.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { aliasesOf, knowsAlias } from "../../world/people/aliases.ts";
import { factions } from "../../world/people/factions.ts";
import { peopleWithData } from "../../world/people/lists.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import { isListedNpc } from "../../world/people/roles.ts";
import { summariseRelation } from "../../world/summaries/attitude-summary.ts";
import { currentDegreesOf } from "../../world/summaries/current-degrees.ts";
import { nameAt, nameOf } from "../../world/visibility/names.ts";
import { Pager } from "../view/pager.ts";
import { type HolderFaceModel, holderFaces } from "./holders.ts";

const FACES_PER_PAGE = 12;
const SIDES = ["warm", "cold"] as const;
type Side = (typeof SIDES)[number];

interface SideModel {
  side: Side;
  heading: string;
  faces: HolderFaceModel[];
  more: string | null;
}

export interface StandingModel {
  name: string;
  /** The lists of the character, and then of each alias. A subject toward whom everyone is Neutral is left out. */
  subjects: { key: string; sides: SideModel[] }[];
}

/** The two lists of one subject. Each NPC is read once, and again only after they change. */
class Sides {
  readonly #subject: string;
  /** How far each NPC or faction is above Neutral. */
  readonly #warmth = new Map<AffinityDocument, number>();
  #sides: Record<Side, AffinityDocument[]> | null = null;
  #isOutOfOrder = false;
  readonly #pagers = { warm: new Pager(FACES_PER_PAGE), cold: new Pager(FACES_PER_PAGE) };

  constructor(subject: string) {
    this.#subject = subject;
  }

  /** Drops what has been read of an NPC and of all tokens, which may follow them. With null, it drops everything. */
  forget(npc: Person | null): void {
    this.#isOutOfOrder = true;
    for (const doc of this.#warmth.keys())
      if (!npc || doc === npc || (isActor(doc) && doc.isToken)) this.#warmth.delete(doc);
  }

  showMore(side: string): void {
    this.#pagers[side === "warm" ? "warm" : "cold"].more();
  }

  #readWarmth(doc: AffinityDocument): number {
    const subject = this.#subject;
    // Whoever knows an alias has no attitude toward it, but only toward the character.
    if (knowsAlias(doc, subject)) return 0;
    const degree = isActor(doc)
      ? currentDegreesOf(doc, [subject], rulesContext())?.toward[0]
      : unlessUnreadable(() => summariseRelation(loadState(doc, subject), subject))?.degree;
    return degree ? rank(degree) - rank(stepOf("neutral")) : 0;
  }

  #sort(): Record<Side, AffinityDocument[]> {
    const warmthOf = (doc: AffinityDocument): number => getOrCompute(this.#warmth, doc, () => this.#readWarmth(doc));
    const strongestFirst = (docs: AffinityDocument[]): AffinityDocument[] =>
      sortedBy(nameOf, docs.filter(warmthOf)).sort((a, b) => Math.abs(warmthOf(b)) - Math.abs(warmthOf(a)));
    const all = [
      ...strongestFirst(factions().flatMap(({ id }) => personOrFactionAt(factionKey(id)) ?? [])),
      ...strongestFirst(peopleWithData().filter(isListedNpc)),
    ];
    return { warm: all.filter((doc) => warmthOf(doc) > 0), cold: all.filter((doc) => warmthOf(doc) < 0) };
  }

  /** Builds the lists, or returns null if both are empty. With `keepsOrder`, no face moves, as while one is being edited. */
  model(keepsOrder: boolean): SideModel[] | null {
    if (!this.#sides || (this.#isOutOfOrder && !keepsOrder)) {
      this.#sides = this.#sort();
      this.#isOutOfOrder = false;
    }
    const sides = this.#sides;
    if (SIDES.every((side) => sides[side].length === 0)) return null;
    return SIDES.map((side) => {
      const { rows, more } = this.#pagers[side].page(sides[side]);
      const heading = t(side === "warm" ? "person.likedBy" : "person.dislikedBy", { name: nameAt(this.#subject) });
      return { side, heading, faces: holderFaces(this.#subject, rows), more };
    });
  }
}

/** The lists on one character's page. */
export class Standing {
  readonly #character: Person;
  readonly #sides = new Map<string, Sides>();

  constructor(character: Person) {
    this.#character = character;
  }

  forget(npc: Person | null): void {
    for (const sides of this.#sides.values()) sides.forget(npc);
  }

  showMore(subject: string, side: string): void {
    this.#sides.get(subject)?.showMore(side);
  }

  model(keepsOrder: boolean): StandingModel {
    const keys = [keyOf(this.#character), ...aliasesOf(this.#character).map(({ key }) => key)];
    const subjects = keys.flatMap((key) => {
      const sides = getOrCompute(this.#sides, key, () => new Sides(key)).model(keepsOrder);
      return sides ? { key, sides } : [];
    });
    return { name: nameOf(this.#character), subjects };
  }
}
