// The door: converts flags, cards and backups of any earlier format to the current one, as they are read. No code
// outside this folder knows an earlier format.
import { getOrCompute } from "../../host/caches.ts";
import { isPlainObject } from "../../host/unknown-values.ts";
import { factionKey } from "../schemas/keys.ts";
import { type Flags, formatOfLeaf, leavesOf } from "../schemas/leaves.ts";
import { FORMAT, wrap } from "../schemas/schemas.ts";
import { convertFormat1Backup } from "./format-1/backup.ts";
import { convertFormat1Card } from "./format-1/cards.ts";
import { factionsAsJournals } from "./format-1/factions.ts";
import { convertFormat1Flags, FORMAT_1_FLAGS } from "./format-1/flags.ts";
import { FORMAT_2 } from "./format-2.ts";
import type { CardContext, Migration } from "./shared/migration.ts";

const FORMAT_1: Migration = {
  from: 1,
  flags: convertFormat1Flags,
  card: convertFormat1Card,
  backup: convertFormat1Backup,
};

/** Every migration, oldest first. They stay for ever, since compendiums and adventures bring old flags in. */
const MIGRATIONS: readonly Migration[] = [FORMAT_1, FORMAT_2];

/** The flag that says a document has been stored in the current format, and needs no converting. */
export const STAMP = { format: wrap({}) };

/** Tells whether some raw flags must be converted before they are read. */
export const needsConverting = (flags: unknown): flags is Flags =>
  isPlainObject(flags) && !(Number(formatOfLeaf(flags.format)) >= FORMAT);

/** Tells whether some raw flags, or an update to them, hold anything of an earlier format. */
export const holdsOldRecords = (flags: unknown): boolean =>
  Object.values(leavesOf(flags)).some((leaf) => Number(formatOfLeaf(leaf)) < FORMAT);

/** Converts the flags of the document with a key, whatever their stamp says. */
export const convertFlags = (flags: Flags, key: string): Flags =>
  MIGRATIONS.reduce((converted, migration) => migration.flags(converted, key), flags);

const conversions = new WeakMap<object, Flags>();

/** Gives raw flags in the current format. A conversion is remembered until `forgetConversion` is called. */
export const currentFlags = (raw: unknown, getKey: () => string): unknown =>
  needsConverting(raw) ? getOrCompute(conversions, raw, () => convertFlags(raw, getKey())) : raw;

/** Call this when raw flags have been updated, since Foundry may change them in place. */
export function forgetConversion(raw: unknown): void {
  if (isPlainObject(raw)) conversions.delete(raw);
}

/** Leaves out of converted flags what only an earlier format reads, for a copy that goes elsewhere. */
export const withoutOldFlags = (flags: Flags): Flags =>
  Object.fromEntries(Object.entries(flags).filter(([name]) => !FORMAT_1_FLAGS.includes(name)));

/** Gives a chat message's flags in the current format. A card is converted on each reading, and never rewritten. */
export function currentCard(raw: unknown, context: CardContext): unknown {
  if (!isPlainObject(raw) || !holdsOldRecords(raw)) return raw;
  return MIGRATIONS.reduce((converted, migration) => migration.card(converted, context), raw);
}

/** Gives the parsed JSON of an export in the current format. Anything else is returned as it is. */
export const currentBackup = (json: unknown): unknown =>
  MIGRATIONS.reduce(
    (file, { from, backup }) => (isPlainObject(file) && file.format === from ? backup(file) : file),
    json,
  );

/**
 * Gives the journal entries that the factions in an old world's setting become, with their flags.
 *
 * @throws {Refusal} If the setting is damaged, or newer.
 */
export const journalsInOldSetting = (raw: unknown): { id: string; name: string; flags: Flags }[] =>
  factionsAsJournals(raw).map(({ id, name, flags }) => ({ id, name, flags: convertFlags(flags, factionKey(id)) }));
