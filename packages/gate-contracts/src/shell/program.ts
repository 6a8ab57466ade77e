import type { Effect } from '@guarded-agents/gate-core';
import type { Argument } from './argument.ts';

/** What is known of a program, or of one of its subcommands. */
export interface Program {
  readonly effect: Effect;
  /** Options that run another program, or read further options from a file. */
  readonly escapes?: readonly string[];
  /** Options, or words, that make it do more than `effect`. */
  readonly raisedBy?: readonly (readonly [Effect, readonly (string | RegExp)[]])[];
  /** It writes when it has more operands than this. */
  readonly maxOperands?: number;
  /** Options whose value is content, and no target. */
  readonly content?: readonly string[];
  /** An option that takes an empty word as its value on BSD, as in `sed -i ''`. */
  readonly suffixOption?: string;
  /** Options whose value is a target. */
  readonly valued?: readonly string[];
  /** Options that take no value, so that a word after one of them is what it seems. */
  readonly switches?: RegExp;
  /** Finds a target that is joined to its short option, as in `-oout`. */
  readonly joinedTarget?: RegExp;
  /** Its first operand is a pattern, a script or a mode, unless one of these options supplies that. */
  readonly leadingContent?: { readonly unless: readonly string[]; readonly pattern?: RegExp };
  /** Whether it contacts only this machine, or a remote that the repository already has. */
  readonly isLocal?: (args: readonly Argument[], targets: readonly Argument[]) => boolean;
  /** Whether it prints the environment. */
  readonly printsEnvironment?: (args: readonly Argument[]) => boolean;
  /** Its targets are file paths, which are resolved against the working directory. */
  readonly hasPathOperands?: boolean;
  /** Whether its operands make it overwrite uncommitted changes. */
  readonly discardsChanges?: (
    args: readonly Argument[],
    canBeFile: (argument: Argument) => boolean,
  ) => boolean;
  /** Finds an argument that could run another program. */
  readonly unsafe?: (args: readonly Argument[]) => Argument | undefined;
}

export const splitWords = (text: string): string[] => text.trim().split(/\s+/);
export const definePrograms = (names: string, program: Program): [string, Program][] =>
  splitWords(names).map((name) => [name, program]);
export const defineReader = (writing: string, escapes?: string): Program => ({
  effect: 'read',
  hasPathOperands: true,
  raisedBy: [['write', splitWords(writing)]],
  escapes: escapes === undefined ? undefined : splitWords(escapes),
});

export const SEARCH_OPTIONS = splitWords(
  '-e -A -B -C -m --regexp --exclude --exclude-dir --max-count',
);
export const SEARCH: Program = {
  effect: 'read',
  content: SEARCH_OPTIONS,
  valued: splitWords('--include --glob -g'),
  switches:
    /^(?:-[EFHILPRabchilnoqrsvwxz]*(?:[ABCm]\d+)?|--(?:color|recursive|line-number|ignore-case))$/,
  joinedTarget: /^-[a-zA-Z]*?f(.+)/s,
  leadingContent: { unless: splitWords('-e -f --regexp --file --files') },
};
