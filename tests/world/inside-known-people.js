// The module with its insides, and with what People we know, a player's picker and the web are drawn from.
import "./inside.js";
import { knownFactionModel } from "../../src/ui/known-people/faction.ts";
import { debtsModel } from "../../src/ui/known-people/learnt.ts";
import { KnownPeopleList } from "../../src/ui/known-people/list.ts";
import { knownPersonModel } from "../../src/ui/known-people/row.ts";
import { Pager } from "../../src/ui/view/pager.ts";
import { dossierFactsOf } from "../../src/world/facts/facts.ts";
import { removeFact, revealFacts, revealOfEach } from "../../src/world/facts/reveal.ts";
import { contactId, contactKnownAs, knownContacts } from "../../src/world/knowledge/contacts.ts";
import { knownTextAt } from "../../src/world/knowledge/known-text.ts";
import { KnownWeb } from "../../src/world/web/known-web.ts";
import { TrueWeb } from "../../src/world/web/true-web.ts";

const byName = (cards) => Object.fromEntries(cards.map((card) => [card.name, card]));

Object.assign(globalThis.inside, {
  removeFact,
  revealFacts,
  revealDetails: (npcs, characters) => revealOfEach(npcs, dossierFactsOf, characters),

  /** Gives the text of each of this user's contacts, by the name that they know. */
  knownTexts: () =>
    Object.fromEntries(
      knownContacts().map((contact) => [contactKnownAs(contact).name, knownTextAt(contactId(contact))]),
    ),

  /** Gives the cards of a character's page by their names, and the lists of what is owed by their headings. */
  page(character, typed = "") {
    const list = new KnownPeopleList(character);
    const debts = debtsModel(character, typed, { players: new Pager(20), holder: new Pager(20) });
    return {
      people: byName(list.find(typed, "name", false).map((each) => knownPersonModel(list, each))),
      factions: byName(list.findFactions(typed).map((each) => knownFactionModel(character, each))),
      debts: Object.fromEntries(debts.map(({ heading, promises }) => [heading, promises])),
    };
  },

  /** Gives the names on a character's web, or else on the GM's, and its lines, as in "Marta > Aria: hostile". */
  web(character) {
    const web = character ? new KnownWeb(character) : new TrueWeb();
    const nodes = web.everyone();
    const lineOf = ({ from, to, kind, degree }) => `${web.node(from).name} > ${web.node(to)?.name}: ${degree ?? kind}`;
    return { names: nodes.map(({ name }) => name), lines: nodes.flatMap(({ id }) => web.edgesFrom(id)).map(lineOf) };
  },
});
