import { join, sep } from 'node:path';
import ts from 'typescript';
import { listEntryPoints, packages, ROOT, type Package } from './workspace.ts';

export const API = join(ROOT, 'api');

const printer = ts.createPrinter({ removeComments: true });

/** Each package's public API, read from its built declarations, by the name of its file in `api/`. */
export function createApiListings(): Record<string, string> {
  const program = ts.createProgram(
    packages.flatMap(listEntryPoints).map(({ types }) => types),
    { module: ts.ModuleKind.NodeNext, types: [] },
  );
  return Object.fromEntries(
    packages.map((found) => [`${found.id}.md`, createListing(program, found)]),
  );
}

function createListing(program: ts.Program, found: Package): string {
  const sections = listEntryPoints(found).map(({ specifier, types }) => {
    const entry = program.getSourceFile(types);
    if (!entry) throw new Error(`${types} is missing. Build the packages first.`);
    const lines = printDeclarations(
      program.getTypeChecker(),
      entry,
      join(found.directory, 'dist', sep),
    );
    return `## ${specifier}\n\n\`\`\`ts\n${lines.join('\n\n')}\n\`\`\`\n`;
  });
  const bins = Object.keys(found.bin ?? {}).map((name) => `Command: \`${name}\`\n`);
  return [`# ${found.id}\n\nWritten by \`npm run api\`.\n`, ...bins, ...sections].join('\n');
}

/** The exports by name, and then the package's other types that they lead to. */
function printDeclarations(checker: ts.TypeChecker, entry: ts.SourceFile, dist: string): string[] {
  const resolveAlias = (symbol: ts.Symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const getOwnStatements = (symbol: ts.Symbol) =>
    (symbol.declarations ?? [])
      .map((node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node))
      .filter((node) => node.getSourceFile() === node.parent)
      .filter((node) => node.getSourceFile().fileName.startsWith(dist));
  const printStatement = (node: ts.Node) =>
    printer
      .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
      .replace(/^(export )?(declare )?/, '');
  const compareNames = (a: ts.Symbol, b: ts.Symbol) => a.name.localeCompare(b.name, 'en');

  const module = checker.getSymbolAtLocation(entry);
  const exported = (module ? checker.getExportsOfModule(module) : []).toSorted(compareNames);
  const reached = new Set(exported.map(resolveAlias));
  const exportedCount = reached.size;
  const visitNode = (node: ts.Node): void => {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol) reached.add(resolveAlias(symbol));
    node.forEachChild(visitNode);
  };
  for (const symbol of reached) getOwnStatements(symbol).forEach(visitNode);

  return [
    ...exported.flatMap((symbol) => {
      const target = resolveAlias(symbol);
      const own = getOwnStatements(target).map(printStatement);
      if (own.length === 0) return `export { ${symbol.name} }; // from another package`;
      if (target.name === symbol.name) return own.map((text) => `export ${text}`);
      return [...own, `export { ${target.name} as ${symbol.name} };`];
    }),
    ...[...reached]
      .slice(exportedCount)
      .toSorted(compareNames)
      .flatMap(getOwnStatements)
      .map(printStatement),
  ];
}
