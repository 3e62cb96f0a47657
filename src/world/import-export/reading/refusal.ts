// The refusal of an import, or of one part of it.
import { localiseRefusal } from "../../../host/text.ts";
import { Refusal } from "../../../rules/basics/refusal.ts";

export const badImport = (reason: string): Refusal => localiseRefusal(new Refusal("badImport", { reason }));
