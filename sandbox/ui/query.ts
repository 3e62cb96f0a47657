import type { ClientOptions } from "../client/host.ts";
import type { SystemId } from "../common/constants.ts";

export const query = new URLSearchParams(location.search);
export const userName = query.get("user") ?? "Gamemaster";
export const worldName = query.get("world") ?? `demo-${query.get("system") ?? "generic"}`;
export const isDemo = worldName.startsWith("demo-");

const number = (key: string): number | undefined => (query.has(key) ? Number(query.get(key)) : undefined);

export const clientOptions: ClientOptions = {
  core: number("core") as 13 | 14 | undefined,
  system: (query.get("system") ?? undefined) as SystemId | undefined,
  version: number("version"),
  lang: query.get("lang") ?? undefined,
  stretch: number("stretch"),
  calendar: query.get("calendar") ?? undefined,
  hoursPerDay: number("hoursPerDay"),
  luck: number("luck"),
  dice3d: query.has("dice3d"),
};
