import type { Output } from './output.ts';

export interface Option {
  readonly help: string;
  /** What the help calls its value, as in `FILE`. An option without one is a switch. */
  readonly value?: string;
  readonly short?: string;
  readonly required?: true;
  readonly multiple?: true;
  readonly default?: string;
}

export type Options = Readonly<Record<string, Option>>;

type ValueOf<Spec extends Option> = Spec extends { value: string }
  ? Spec extends { multiple: true }
    ? string[]
    : Spec extends { required: true } | { default: string }
      ? string
      : string | undefined
  : boolean;

export type Values<Specs extends Options> = {
  readonly [Name in keyof Specs]: ValueOf<Specs[Name]>;
};

export interface Invocation<Specs extends Options = Options> {
  readonly options: Values<Specs>;
  readonly operands: readonly string[];
  /** The words after `--`, for a command that `runsProgram`. */
  readonly program: readonly string[];
  readonly output: Output;
  /** Aborted by Ctrl-C, SIGTERM or a closed pipe. Long loops call `throwIfAborted`. */
  readonly signal: AbortSignal;
  /** Runs when the command is over, however it ends. The last one given runs first. */
  readonly defer: (cleanUp: () => unknown) => void;
}

/** 0 for success and 1 for a finding. Bad usage or input is thrown, and gives 2. */
export type Status = 0 | 1;

export interface Command<Specs extends Options = Options> {
  /** As in `ID`, `[FILE]` or `FILE...`. Their number is checked against this. */
  readonly operands?: string;
  /** What follows `--` is another program's command line, and no operand. */
  readonly runsProgram?: true;
  readonly options: Specs;
  /** Lines of help that follow the summary. */
  readonly details?: readonly string[];
  run(invocation: Invocation<Specs>): Promise<Status>;
}

export type CommandTable = Readonly<
  Record<
    string,
    { readonly summary: string } & (
      { readonly load: () => Promise<{ command: Command }> } | { readonly commands: CommandTable }
    )
  >
>;

/** Gives `run` the types of the options. */
export function defineCommand<const Specs extends Options>(command: Command<Specs>): Command {
  return command as unknown as Command;
}

export const jsonOption = { json: { help: 'Print JSON' } } as const;
