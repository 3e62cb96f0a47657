// Registers `@Affinity[…]` and `@Deed[…]{…}` with Foundry's text enrichment. Enriched HTML may be stored or shown to
// others, so it holds only a random ticket. What was written stays on this client, and this user's view of it is drawn
// once the element is on a page.
import { getOrCompute } from "../../host/caches.ts";
import { MODULE } from "../../host/module.ts";
import { runAndReport } from "../../host/notify.ts";
import { t } from "../../host/text.ts";
import {
  LINK_START_PATTERN,
  linkAtStartOf,
  type LinkText,
  outlineOf,
  unescapeLinkText,
} from "../journal-syntax/grammar.ts";
import type { JournalLink } from "./link.ts";
import { mountLink } from "./mount.ts";
import { takeWholeLink } from "./pieces.ts";

const ticketsByIdentity = new Map<string, string>();
/** The first piece of each link, which is all of it unless formatting has cut it. */
const piecesByTicket = new Map<string, { text: string; document: JournalLink["document"] }>();
/** What each element on a page has turned out to be. Its other pieces can be taken off the page only once. */
const linksByElement = new WeakMap<HTMLElement, LinkText | null>();

function enricher([text]: RegExpMatchArray, options?: { relativeTo?: JournalLink["document"] }): HTMLElement {
  const ticket = getOrCompute(ticketsByIdentity, `${options?.relativeTo?.uuid} ${text}`, () =>
    foundry.utils.randomID(),
  );
  piecesByTicket.set(ticket, { text, document: options?.relativeTo });
  const element = document.createElement("span");
  element.dataset.ticket = ticket;
  element.dataset.outline = outlineOf(text);
  const link = linkAtStartOf(text);
  element.textContent = link ? plainTextOf(link) : text;
  return element;
}

/** Gives what stands in a link's place until it is drawn, or where it cannot be. */
const plainTextOf = ({ isDeed, label }: LinkText): string =>
  isDeed ? "" : unescapeLinkText(label) || t("journal.someone");

function onRender(wrapper: HTMLElement): void {
  const element = wrapper.querySelector<HTMLElement>("[data-ticket]");
  if (!element) return;
  const first = piecesByTicket.get(element.dataset.ticket ?? "");
  // A ticket from another client means nothing here, but the outline still says how much of what follows must go.
  const link = getOrCompute(linksByElement, element, () => {
    const whole = takeWholeLink(wrapper, first?.text ?? element.dataset.outline ?? "");
    if (whole && (first || whole.isDeed)) element.textContent = plainTextOf(whole);
    return whole;
  });
  if (link && first) void runAndReport(async () => mountLink(element, { ...link, document: first.document }));
}

export function registerEnrichers(): void {
  // The pinned declarations lack `id`, without which `onRender` is never called.
  const config = { id: MODULE, pattern: LINK_START_PATTERN, enricher, onRender };
  CONFIG.TextEditor.enrichers.push(config);
}
