import type { Effect } from '@guarded-agents/gate-core';
import { posix } from 'node:path';
import { getPatterns, isComputed, matchesOption, type Argument } from './argument.ts';
import type { Access } from './file-access.ts';
import { listFindMatches, listFindStarts } from './file-listings.ts';
import { splitWords, type Program } from './program.ts';

export type FileOperand = readonly [Argument, Access];

export interface ParsedCommand {
  readonly name: string;
  readonly program: Program | undefined;
  readonly effect: Effect;
  /** The arguments after the subcommand. */
  readonly args: readonly Argument[];
  readonly targets: readonly Argument[];
}

const WITHOUT_FILES = new Set(
  splitWords(`: true false echo printf pwd cd pushd popd exit break continue wait sleep tr seq expr which type whoami id
    uname nproc ps printenv basename dirname test [ set kill pkill killall`),
);
const LISTING_PROGRAMS = new Set(splitWords('ls du df stat tree realpath readlink'));
export const REMOVING_PROGRAMS = new Set(splitWords('rm rmdir unlink shred truncate find'));
const WORKING_DIRECTORY: Argument = { value: '.' };
const NETWORK_URL = /^(?!file:)[a-z][a-z\d+.-]*:\/\//i;
const MAX_WORD_LENGTH = 255;

/** Lists the files that a command names, with the access that it needs to each. */
export function listFileOperands(command: ParsedCommand): FileOperand[] {
  const { name, program, effect, args, targets } = command;
  if (WITHOUT_FILES.has(name)) return [];
  if (name === 'find') return listFindOperands(command);
  if (name === 'cp' || name === 'mv') return listCopyOperands(command);
  const changesFiles = effect !== 'read';
  const access = !changesFiles
    ? LISTING_PROGRAMS.has(name)
      ? 'list'
      : 'read'
    : REMOVING_PROGRAMS.has(name)
      ? 'remove'
      : 'write';
  const hasPathOperands = program?.hasPathOperands ?? program?.effect === 'read';
  const files =
    hasPathOperands && name !== 'git'
      ? targets
      : listPossiblePaths(targets, hasPathOperands || name === 'git');
  const operands = files.map((file): FileOperand => [file, access]);
  // In the value of any of curl's options, `@name` stands for the content of a file.
  if (name === 'curl')
    for (const { value } of args) {
      const file = /^[^\s@{]*@([^;]+)/.exec(value)?.[1];
      if (file && !NETWORK_URL.test(value)) operands.push([{ value: file }, 'read']);
    }
  // A program without path operands, such as `make`, acts on its working directory.
  if (!hasPathOperands || name === 'git' || files.length === 0)
    operands.push([WORKING_DIRECTORY, changesFiles ? 'write' : 'list']);
  return operands;
}

/**
 * The words of a program whose syntax is not known that may be paths, and their parts, as in
 * `--out=a`, `@a` and `HEAD:a`. Text with spaces is content unless it begins like a path.
 */
function listPossiblePaths(words: readonly Argument[], includesUnknown: boolean): Argument[] {
  return words.flatMap((word) => {
    if (isComputed(word)) return includesUnknown || word.patterns ? word : [];
    const { value } = word;
    if (
      NETWORK_URL.test(value) ||
      (!/^[~./]/.test(value) && (/\s/.test(value) || value.length > MAX_WORD_LENGTH))
    )
      return [];
    const parts = new Set([value, ...value.split(/[=:@<]/).slice(1)]);
    return [...parts].filter((part) => part !== '').map((part) => ({ value: part }));
  });
}

function listFindOperands({ effect, args }: ParsedCommand): FileOperand[] {
  const operands = listFindStarts(args).map((start): FileOperand => [start, 'list']);
  for (const [index, { value }] of args.entries()) {
    const next = args[index + 1];
    if (next && /^-(?:fprint[0f]?|fls)$/.test(value)) operands.push([next, 'write']);
  }
  if (effect === 'destroy')
    operands.push([
      { value: '<files that find selects>', start: '', patterns: listFindMatches(args) },
      'remove',
    ]);
  return operands;
}

function listCopyOperands({ name, args, targets }: ParsedCommand): FileOperand[] {
  const sourceAccess = name === 'mv' ? 'remove' : 'read';
  const destination = targets.at(-1);
  // With these options the last operand is a source, or the copy is a link that can be written through.
  const options = splitWords('-t -l -s -S --target-directory --link --symbolic-link --suffix');
  if (
    !destination ||
    args.some(({ value }) => options.some((option) => matchesOption(value, option)))
  )
    return targets.map((target) => [target, name === 'mv' ? 'remove' : 'write']);
  const sources = targets.slice(0, -1);
  const operands = sources.map((source): FileOperand => [source, sourceAccess]);
  // Braces or a glob in the last word can supply sources too.
  operands.push([destination, destination.splits && name === 'mv' ? 'remove' : 'write']);
  // If the destination is a directory, each source keeps its name there.
  for (const directory of getPatterns(destination) ?? [])
    for (const source of sources.flatMap((word) => getPatterns(word) ?? []))
      operands.push([{ value: `${directory}/${posix.basename(source)}` }, 'write']);
  return operands;
}
