// Follows every relative link and picture in the project's Markdown pages.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const filesIn = (folder) => readdirSync(folder).map((name) => posix.join(folder, name));
const PAGES = [...filesIn("."), ...filesIn("docs")].filter((path) => path.endsWith(".md"));

/** Reads a page without its blocks of code, in which nothing is a link or a heading. */
const proseOf = (page) => readFileSync(page, "utf8").replace(/^ *(`{3,}).*?^ *\1/gms, "");

/** Lists the anchors that GitHub gives to a page's headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function linksOf(page) {
  const withoutCode = proseOf(page).replace(/`[^`\n]*`/g, "");
  return [...withoutCode.matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));
}

const links = PAGES.flatMap(linksOf);

test("every link leads to a file, and to a heading in it", () => {
  const isBroken = ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  expect(links.filter(isBroken)).toEqual([]);
});

test("the README links to every page of the manual", () => {
  const listed = linksOf("README.md").map(({ target }) => target);
  expect(PAGES.filter((page) => page.startsWith("docs/") && !listed.includes(page))).toEqual([]);
});

test("every picture is on a page", () => {
  const used = links.map(({ target }) => target);
  expect(filesIn("docs/images").filter((picture) => !used.includes(picture))).toEqual([]);
});
