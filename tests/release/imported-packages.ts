import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import ts from 'typescript';

/** The packages that a source file imports, itself or through the files that it imports. */
export function listImportedPackages(entry: string): string[] {
  const files = new Set([entry]);
  const names = new Set<string>();
  for (const file of files) {
    for (const { fileName } of ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles) {
      if (fileName.startsWith('.')) files.add(join(dirname(file), fileName));
      else if (!isBuiltin(fileName))
        names.add(fileName.split('/', fileName[0] === '@' ? 2 : 1).join('/'));
    }
  }
  return [...names];
}
