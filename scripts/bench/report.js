// Rows of figures, with their targets. A row is { what, figures, target, met }, and `figures` maps a case to a number.

const format = (number) =>
  number.toLocaleString("en", Math.abs(number) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

/** Measures one case after another, and gives each figure by case: { figure: { case: number } }. */
export async function byCase(sizes, unit, measure) {
  const table = {};
  for (const size of sizes) {
    for (const [name, value] of Object.entries(await measure(size)))
      (table[name] ??= {})[`${format(size)} ${unit}`] = value;
  }
  return table;
}

export const plain = (what, figures) => ({ what, figures });

export const atMost = (what, figures, most) => ({
  what,
  figures,
  target: `at most ${format(most)}`,
  met: Object.values(figures).every((figure) => figure <= most),
});

/** The last figure against the first. */
export function ratio(what, figures, most = 2) {
  const numbers = Object.values(figures);
  const times = numbers.at(-1) / numbers[0];
  const row = { what, figures, note: `×${times.toFixed(2)}` };
  return most === null ? row : { ...row, target: `at most ×${most}`, met: times <= most };
}

/** Work that is ten times as large in its last case may take twelve times as long. */
export const inStep = (what, figures) => ratio(what, figures, 12);

export function printRows(rows) {
  const lines = rows.map(({ what, figures, note, target, met }) => [
    what,
    [...Object.entries(figures).map(([name, figure]) => `${name}: ${format(figure)}`), note].filter(Boolean).join("; "),
    target ? `${met ? "met" : "MISSED"}: ${target}` : "",
  ]);
  const widths = [0, 1].map((column) => Math.max(...lines.map((line) => line[column].length)));
  for (const line of lines) console.log(line.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | "));
}
