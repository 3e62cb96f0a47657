import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const scripts = () => readdirSync("dist/scripts").filter((file) => file.endsWith(".js"));

test("at most ten script files are built", () => {
  expect(scripts()).toContain("npc-affinity.js");
  expect(scripts().length).toBeLessThanOrEqual(10);
});

test("each package that is bundled has its licence among the notices, and no other has", () => {
  const read = (path) => readFileSync(path, "utf8");
  const maps = readdirSync("dist/scripts").filter((file) => file.endsWith(".map"));
  const sources = maps.flatMap((file) => JSON.parse(read(`dist/scripts/${file}`)).sources);
  const packages = sources.flatMap((source) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source)?.[1] ?? []);
  const notices = read("dist/THIRD-PARTY-NOTICES.md")
    .split(/^## (?=\S+ - \d)/m)
    .slice(1);
  // The MIT and ISC licences grant "permission", and the BSD ones say what is "permitted".
  const whole = notices.filter((text) => /copyright/i.test(text) && /permission|permitted/i.test(text));
  expect(packages).toContain("morphdom");
  expect(new Set(whole.map((text) => text.split(" ")[0]))).toEqual(new Set([...packages, "rolldown", "vite"]));
});

test("no chunk imports the entry file, which Foundry may load with a query string", () => {
  const importsEntry = (file) => readFileSync(`dist/scripts/${file}`, "utf8").includes("./npc-affinity.js");
  expect(scripts().length).toBeGreaterThan(1);
  expect(scripts().filter(importsEntry)).toEqual([]);
});
