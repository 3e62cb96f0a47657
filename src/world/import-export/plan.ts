// The plan of an import: what it would write, and the preview and problems that the GM sees first.
import type { Settings } from "../../host/settings.ts";
import { localiseRefusal } from "../../host/text.ts";
import type { Cause } from "../../rules/basics/causes.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { type Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import type { NewArchiveItem } from "../../store/archive/items.ts";
import type { BulkJob } from "../../store/commit/bulk.ts";
import type { PlannedJob } from "../../store/commit/intents.ts";
import type { Person } from "../../store/flags/documents.ts";
import type { Note } from "../knowledge/note-data.ts";
import type { Arrangement } from "../web/arrangements.ts";

export interface NewActor {
  id: string;
  name: string;
  img?: string | undefined;
}

export interface PreviewLine {
  text: string;
  /** Lesser details to show with the text. */
  about?: string;
  /** The degree in force before the import, or false if it does not change. */
  from?: Degree | false;
  /** The degree in force after the import. */
  to?: Degree;
}

/** One detail that an import changes: how the preview words it, and the records that store it. */
export interface PlannedDetail {
  what: string;
  from: string;
  to: string;
  put: NonNullable<PlannedJob["put"]>;
}

/** What an import would do. Making a plan writes nothing. */
export interface ImportPlan {
  cause: Cause;
  /** Whether missing NPCs and factions are to be created. */
  create: boolean;
  /** The names of the missing NPCs and factions, whether or not they are to be created. */
  missing: Set<string>;
  /** The jobs for people, who exist or are among the new actors or in the archive. */
  jobs: BulkJob[];
  newActors: (Omit<PlannedJob, "doc"> & { actor: NewActor })[];
  /** The factions to write. Any that does not exist is created. */
  factions: (Pick<PlannedJob, "commands" | "put" | "adopt"> & { id: string; name: string })[];
  /** Those in the file who are not in this world, and whose records go to the archive. */
  archived: NewArchiveItem[];
  /** Those who have waited in the archive since an earlier import, each with the namesake who has appeared since. */
  merges: Map<string, Person>;
  settings: Partial<Settings>;
  /** What the world journal takes from the file: delayed effects, and the changes that touched nobody. */
  world: Pick<PlannedJob, "put" | "adopt">;
  /** The versions of an own rule set that the file's history may name. */
  ruleSets: unknown[];
  notes: { user: User.Implementation; added: Record<string, Note[]> }[];
  arrangements: { user: User.Implementation; added: Record<string, Arrangement> }[];
  /** A line for each thing that would change. */
  changes: PreviewLine[];
  /** A line for each part of the file that cannot be imported, and is left out of the above. */
  problems: string[];
  notices: string[];
}

export const emptyPlan = (create: boolean): ImportPlan => ({
  cause: "import",
  create,
  missing: new Set(),
  jobs: [],
  newActors: [],
  factions: [],
  settings: {},
  archived: [],
  merges: new Map(),
  world: {},
  arrangements: [],
  ruleSets: [],
  notes: [],
  changes: [],
  problems: [],
  notices: [],
});

/** Says why a part of a file is refused, without the words that say that nothing was imported. */
export const reasonFor = ({ code, details, message }: Refusal): string =>
  code === "badImport" ? String(details.reason) : message;

/** Does the work for one part of a file. If that is refused, it passes the refusal to `report` and returns null. */
export const orProblem = <T>(work: () => T, report: (refusal: Refusal) => unknown): T | null =>
  unlessRefused(work, (refusal) => {
    report(localiseRefusal(refusal));
    return null;
  });
