import { latestOnDefault, latestToward, type Offer } from "../../world/changes/offers.ts";
import { DEFAULT, subjectsOf, type Toward } from "../../world/changes/toward.ts";
import type { Person } from "../../world/people/people.ts";
import { Pager } from "../view/pager.ts";

export interface EditorState {
  npc: Person;
  toward: Toward;
  /** Whether a click sets the temporary degree. */
  temporary: boolean;
  /** What opened it names nobody, as a token does, so it lists whom it can be toward. */
  chooses: boolean;
  /** The latest change that was made in it. */
  lastId: string | null;
  /** What is typed after "because". */
  reason: string;
  lies: Pager;
}

/** The latest change to what the editor shows. */
export const latestIn = ({ npc, toward }: EditorState): Offer | null =>
  toward === DEFAULT ? latestOnDefault(npc) : latestToward(npc, subjectsOf(toward));
