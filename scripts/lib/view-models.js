// Finds the views in the source, each with its template and the type of its model.
import { dirname, relative, resolve, sep } from "node:path";
import ts from "typescript";

/** @type {(root: string, path: string) => string} */
export const pathFrom = (root, path) => relative(root, path).replaceAll(sep, "/");

/** @type {(checker: ts.TypeChecker, property?: ts.Declaration) => string | undefined} */
function importedTemplate(checker, property) {
  const symbol =
    property && ts.isPropertyAssignment(property)
      ? checker.getSymbolAtLocation(property.initializer)
      : checker.getShorthandAssignmentValueSymbol(property);
  const clause = symbol?.declarations?.find(ts.isImportClause);
  const from = clause?.parent.moduleSpecifier;
  if (!from || !ts.isStringLiteral(from) || !from.text.endsWith(".hbs")) return undefined;
  return resolve(dirname(from.getSourceFile().fileName), from.text);
}

/**
 * @param {ts.Program} program
 * @param {string} root The folder that holds src.
 */
export function viewsOf(program, root) {
  const checker = program.getTypeChecker();
  /** @type {{at: string, template?: string, model?: ts.Type}[]} */
  const views = [];
  /** @param {ts.Node} node */
  function visit(node) {
    if (ts.isNewExpression(node) && node.expression.getText() === "View" && node.arguments?.[0]) {
      const source = node.getSourceFile();
      const spec = checker.getTypeAtLocation(node.arguments[0]);
      const template = importedTemplate(checker, spec.getProperty("template")?.valueDeclaration);
      const model = spec.getProperty("model");
      views.push({
        at: `${pathFrom(root, source.fileName)}:${source.getLineAndCharacterOfPosition(node.getStart()).line + 1}`,
        template: template && pathFrom(root, template),
        model: model && checker.getTypeOfSymbol(model).getCallSignatures()[0]?.getReturnType(),
      });
    }
    ts.forEachChild(node, visit);
  }
  for (const source of program.getSourceFiles()) if (pathFrom(root, source.fileName).startsWith("src/")) visit(source);
  return views;
}
