// The manual's two examples of a check of the table's own.
import { readFileSync } from "node:fs";
import { copy } from "./every-set.js";

const KINDS = { "The total": "total", "Total minus target": "distance" };
const IDS = {
  "Critical failure": "criticalFailure",
  Failure: "failure",
  Success: "success",
  "Critical success": "criticalSuccess",
};
const numberIn = (cell) => (cell === "" ? null : Number(cell.replace("−", "-")));

/** Reads the table of grades that follows some words in the manual. Each row keeps the chances that it promises. */
function gradesAfter(words) {
  const manual = readFileSync("docs/rule-sets.md", "utf8");
  const [table] = /(^\|.*\n)+/m.exec(manual.slice(manual.indexOf(words)));
  const rows = table.trim().split("\n").slice(2);
  return rows.map((row) => {
    const [name, band, from, to, steps, ...chances] = row
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim());
    return {
      grade: IDS[name],
      name,
      by: KINDS[band],
      from: numberIn(from),
      to: numberIn(to),
      steps: numberIn(steps),
      chances,
    };
  });
}

export const TWO_D6 = { formula: "2d6", under: false, grades: gradesAfter("**2d6, rolled over.**") };
export const D100 = { formula: "d100", under: true, grades: gradesAfter("**d100, rolled under.**") };

/** A copy of a set with one of these checks. Unbound's has no penalty at Neutral, and 3 for each step away from it. */
export const withCheck = (check, game = "unbound") => ({ ...copy(game), checks: true, check, skills: {} });

/** Gives a check with one of its grades changed. */
export const withGrade = (check, id, fields) => ({
  ...check,
  grades: check.grades.map((row) => (row.grade === id ? { ...row, ...fields } : row)),
});
