// Checks that every name a template reads is in the type of its view's model. Handlebars draws a wrong one as nothing.
import ts from "typescript";
import { templateProblems } from "./lib/template-types.js";

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
const problems = templateProblems(ts.createProgram(fileNames, options), process.cwd());
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
