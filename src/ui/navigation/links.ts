// Follows a link in a fact. Its button carries only a ticket, under which this client remembers where the link leads,
// so no UUID is on the page, and links to one actor from two of their appearances have nothing in common.
import { openLink } from "../../host/links.ts";
import { notify } from "../../host/notify.ts";
import { t } from "../../host/text.ts";

const tickets = new Map<string, number>();
const targets: string[] = [];

/** Gives the ticket of the link to a UUID in a text. It stays the same through redraws, which keeps the focus. */
export function ticketFor(text: string, uuid: string): number {
  const link = `${uuid} ${text}`;
  const ticket = tickets.get(link) ?? targets.push(uuid) - 1;
  tickets.set(link, ticket);
  return ticket;
}

export async function followLink(ticket: string): Promise<void> {
  if (!(await openLink(targets[Number(ticket)] ?? ""))) notify("warn", t("fact.linkClosed"));
}
