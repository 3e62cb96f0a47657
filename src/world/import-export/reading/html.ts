// Writes the HTML of a journal page as the Markdown that the import reads: its headings, lists, tables and bold text.

const BLOCK = /^(?:P|DIV|SECTION|BLOCKQUOTE|DETAILS|SUMMARY|DT|DD|H[1-6]|UL|OL|LI|TABLE|BR)$/;

function tableText(table: HTMLTableElement): string {
  const rowText = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const [header = [], ...rows] = [...table.rows].map(({ cells }) =>
    [...cells].map((cell) => textIn(cell).trim().replace(/\n+/g, "<br>")),
  );
  return [header, header.map(() => "-"), ...rows].map(rowText).join("\n");
}

function textOf(node: Node): string {
  if (node.nodeType === node.TEXT_NODE)
    return (node.textContent ?? "").replace(/\s+/g, " ").replace(/[\\*_|`]/g, "\\$&");
  const tag = node.nodeName;
  if (tag === "TABLE") return `\n\n${tableText(node as HTMLTableElement)}\n\n`;
  const inside = tag === "SCRIPT" || tag === "STYLE" ? "" : textIn(node);
  if ((tag === "STRONG" || tag === "B") && inside.trim()) return inside.replace(inside.trim(), (text) => `**${text}**`);
  if (/^H[1-6]$/.test(tag)) return `\n\n${"#".repeat(Number(tag[1]))} ${inside.trim()}\n`;
  if (tag === "LI") return `\n- ${inside.trim().replace(/\n+/g, "\n  ")}`;
  return BLOCK.test(tag) ? `\n${inside}\n` : inside;
}

const textIn = ({ childNodes }: Node): string => [...childNodes].map(textOf).join("");

/** A document that `DOMParser` makes runs no script and loads no picture. */
export const markdownOf = (html: string): string =>
  html ? textIn(new DOMParser().parseFromString(html, "text/html").body) : "";
