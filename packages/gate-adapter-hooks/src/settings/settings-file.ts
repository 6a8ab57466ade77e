import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  modify,
  parseTree,
  printParseErrorCode,
  stripComments,
  type JSONPath,
  type Node,
  type ParseError,
  type ParseOptions,
} from 'jsonc-parser';

/** A client's settings, in JSON with comments. An edit leaves the rest of the text unchanged. */
export interface SettingsFile {
  readSettings(): Record<string, unknown>;
  /** The index -1 appends to an array. */
  setValue(path: JSONPath, value: unknown): void;
  /** Deletes the property or element at `path`, which must exist. */
  deleteValue(path: JSONPath): void;
  /** Replaces the file atomically, and keeps its mode and any symbolic link to it. */
  saveFile(): void;
}

/**
 * Reads a settings file, which need not exist. A byte-order mark is dropped, since Codex ignores a file with one.
 *
 * @param syntax - What may occur besides strict JSON.
 * @throws TypeError if `file` is not UTF-8.
 */
export function openSettingsFile(file: string, syntax: ParseOptions): SettingsFile {
  const exists = existsSync(file);
  const target = exists ? realpathSync(file) : file;
  const bytes = exists ? readFileSync(target) : Buffer.alloc(0);
  if (!isUtf8(bytes)) throw new TypeError(`${file} must be UTF-8. It was not changed.`);
  let text = new TextDecoder().decode(bytes);
  if (stripComments(text).trim() === '') text = `${text.trim()}\n{}\n`.trimStart();
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  return {
    readSettings() {
      const errors: ParseError[] = [];
      const root = parseTree(text, errors, syntax);
      const [error] = errors;
      const repeated = root && findRepeatedKey(root);
      if (!error && !repeated && root?.type === 'object')
        return getNodeValue(root) as Record<string, unknown>;
      let cause = repeated ? `the key "${repeated}" twice` : 'another value';
      if (error)
        cause = `${printParseErrorCode(error.error)} on line ${text.slice(0, error.offset).split('\n').length}`;
      throw new TypeError(
        `${file} must hold a JSON object that its client can read; found ${cause}. It was not changed.`,
      );
    },
    setValue(path, value) {
      text = applyEdits(text, modify(text, path, value, { formattingOptions }));
    },
    deleteValue(path) {
      const value = findNodeAtLocation(parseTree(text) as Node, path) as Node;
      text = deleteMember(text, value.parent?.type === 'property' ? value.parent : value);
    },
    saveFile() {
      const temporaryPath = `${target}.${randomUUID()}.tmp`;
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(temporaryPath, text, { mode: exists ? statSync(target).mode : 0o600 });
      renameSync(temporaryPath, target);
    },
  };
}

/**
 * Deletes a property or an element, and one comma. The library's `modify` would also delete the comments
 * around it, and corrupts an array whose last element is directly followed by "]".
 */
function deleteMember(text: string, member: Node): string {
  const findCommaAfter = (node: Node | undefined): number | undefined => {
    if (!node) return undefined;
    const scanner = createScanner(text, true);
    scanner.setPosition(node.offset + node.length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
  };
  const siblings = member.parent?.children ?? [];
  const commaOffset =
    findCommaAfter(member) ?? findCommaAfter(siblings[siblings.indexOf(member) - 1]);
  const end = member.offset + member.length;
  // The preceding line break may end a comment, so it is deleted only if another follows.
  const isAtLineEnd = /^,?\r?\n/.test(text.slice(end));
  const start = isAtLineEnd ? text.slice(0, member.offset).trimEnd().length : member.offset;
  return applyEdits(text, [
    { offset: start, length: end - start, content: '' },
    ...(commaOffset === undefined ? [] : [{ offset: commaOffset, length: 1, content: '' }]),
  ]);
}

/** An edit changes the first occurrence of a key, and a client reads the last. */
function findRepeatedKey({ type, children = [] }: Node): string | undefined {
  const keys =
    type === 'object' ? children.map((property) => property.children?.[0]?.value as string) : [];
  return (
    keys.find((key, index) => keys.indexOf(key) < index) ??
    children.map(findRepeatedKey).find((key) => key !== undefined)
  );
}
