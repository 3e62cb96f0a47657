// The module with its insides, and with what a picker needs to search the people whom a player knows.
import "./inside.js";
import { contactId, contactKnownAs, knownContacts } from "../../src/world/knowledge/contacts.ts";
import { knownTextAt } from "../../src/world/knowledge/known-text.ts";

/** Gives the text of each of this user's contacts, by the name that they know. */
globalThis.inside.knownTexts = () =>
  Object.fromEntries(knownContacts().map((contact) => [contactKnownAs(contact).name, knownTextAt(contactId(contact))]));
