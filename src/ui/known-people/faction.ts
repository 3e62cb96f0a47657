// Builds one faction's card in "People we know".
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { factionDegreeShownTo, type KnownFaction } from "../../world/knowledge/known-factions.ts";
import { aliasesInUse } from "../../world/people/aliases.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import type { NameAndPortrait } from "../../world/visibility/visibility.ts";
import { handleOf } from "../fields/handles.ts";
import { emblemAt } from "../parts/faction-badge.ts";
import type { Likeness } from "../parts/likeness.ts";
import { pageAt } from "../parts/page.ts";
import { type LearntModel, learntModel } from "./learnt.ts";
import { type KnownStandingModel, knownStandingModel } from "./standing.ts";

/** A card names this many members. A search for the faction finds them all. */
const MEMBERS_SHOWN = 12;

export interface KnownFactionModel extends Likeness, LearntModel {
  handle: string;
  /** The key of the page that the name opens. Only a GM has one. */
  page: string | null;
  /** Says that the character is a member, if they are. */
  membership: string | null;
  standing: KnownStandingModel | null;
  attitudes: { degree: Degree; text: string }[];
  members: NameAndPortrait[];
  moreMembers: string | null;
}

function membershipText(name: string, { title, secret }: NonNullable<KnownFaction["membership"]>): string {
  const member = t(secret ? "people.secretMember" : "people.member", { name });
  return title ? t("record.fact", { label: member, text: title }) : member;
}

export function knownFactionModel(character: Person, faction: KnownFaction): KnownFactionModel {
  const { key, name, members, membership } = faction;
  const doc = personOrFactionAt(key);
  const subjects = [{ key: keyOf(character), name: character.name }, ...(doc ? aliasesInUse(doc, character) : [])];
  const leftOut = members.length - MEMBERS_SHOWN;
  return {
    handle: handleOf(key),
    page: pageAt(key),
    name,
    img: null,
    emblem: emblemAt(key),
    ...learntModel(faction, name),
    membership: membership && membershipText(character.name, membership),
    standing: knownStandingModel(character, key),
    attitudes: subjects.flatMap((subject) => {
      const degree = factionDegreeShownTo(subject.key, key);
      return degree ? { degree, text: t("card.toward", { name: subject.name }) } : [];
    }),
    members: members.slice(0, MEMBERS_SHOWN).map((member) => ({ name: member.name, img: member.img })),
    moreMembers: leftOut > 0 ? t("common.more", { count: leftOut }) : null,
  };
}
