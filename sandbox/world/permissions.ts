import { ACTOR_PACKS, DOCUMENT_OWNERSHIP_LEVELS, PACK_SETTING, USER_ROLES } from "../common/constants.ts";
import type { Data } from "../common/objects.ts";
import type { Address, Source } from "../common/protocol.ts";
import { applyDelta, ownershipLevel, pageLevel } from "../common/schema.ts";
import type { Store } from "./store.ts";

export const isGM = (user: Source): boolean => Number(user.role) >= USER_ROLES.ASSISTANT;

export function isLocked(store: Store, pack: string): boolean {
  const configured = store.settings[PACK_SETTING] as Record<string, { locked?: boolean }> | undefined;
  return configured?.[pack]?.locked ?? ACTOR_PACKS[pack as keyof typeof ACTOR_PACKS]?.locked ?? true;
}

export function mayWrite(store: Store, user: Source, action: string, address: Address, data: Source): boolean {
  const stored = store.table(address).get(data._id);
  // No source says whether an assistant may write to a full GM's User, so the sandbox takes the stricter case.
  if (address.type === "User" && Number(stored?.role) > Number(user.role)) return false;
  if (isGM(user)) return true;
  if (address.pack) return false;
  const owns = (source?: Data): boolean => ownershipLevel(source, user._id) === DOCUMENT_OWNERSHIP_LEVELS.OWNER;
  const touches = (key: string): boolean => key in data || `==${key}` in data;
  switch (address.type) {
    case "ChatMessage":
      return action === "create" ? data.author === user._id : stored?.author === user._id && !touches("author");
    case "Actor":
      return action === "update" && owns(stored) && !touches("ownership");
    case "JournalEntry":
      return action !== "create" && owns(stored) && !touches("ownership");
    case "JournalEntryPage": {
      const entry = store.table({ type: "JournalEntry" }).get(String(address.entry));
      if (action === "create") return owns(entry);
      return pageLevel(stored, entry, user._id) === DOCUMENT_OWNERSHIP_LEVELS.OWNER && !touches("ownership");
    }
    case "Token": {
      const base = store.table({ type: "Actor" }).get(String(stored?.actorId));
      if (!base || !stored || action === "create" || action === "delete" || touches("ownership")) return false;
      return owns(stored.actorLink ? base : applyDelta(base, stored.delta as Data));
    }
    case "Wall":
      return (
        action === "update" && Boolean(stored?.door) && Object.keys(data).every((key) => ["_id", "ds"].includes(key))
      );
    case "User":
      return action === "update" && data._id === user._id && !touches("role");
    default:
      return false;
  }
}
