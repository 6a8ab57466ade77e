import type { Effect, Notes } from '@guarded-agents/gate-core';
import { formatTarget, type Argument } from './argument.ts';
import { combineEffects } from './program-effect.ts';
import { normalizePath, type ShellPath, type WorkingDirectory } from './working-directory.ts';

const UNKNOWN_DIRECTORY = '<computed: working directory>';

/** Accumulates the effect and the targets that a script reports to `flow`. */
export class ScriptEffects {
  /** The number of effects so far, other than reads. */
  count = 0;
  readonly #directory: WorkingDirectory;
  readonly #base: string | undefined;
  readonly #targets = new Set<string>();
  #effect: Effect = 'read';
  #confinedEffect: Effect = 'read';
  #isFixed = true;

  constructor(directory: WorkingDirectory, base: string | undefined) {
    this.#directory = directory;
    this.#base = base;
  }

  getNotes(): Notes {
    const targets = [...this.#targets];
    if (this.#effect === 'read' && this.#confinedEffect !== 'read')
      return { effect: this.#confinedEffect, targets, isConfined: true };
    const effect =
      this.#confinedEffect === 'read' ? this.#effect : combineEffects(this.#effect, 'write');
    const isFixed = this.#isFixed && targets.length === 0 && effect === 'write';
    return isFixed ? { effect, targets, isFixed } : { effect, targets };
  }

  /** Records a change that stays inside trusted roots, and so has no targets. */
  addConfinedEffect(effect: Effect): void {
    this.#confinedEffect = combineEffects(
      this.#confinedEffect,
      effect === 'destroy' ? effect : 'write',
    );
  }

  /** `isFixed` says that the model chose no argument and no input of the command. */
  addEffect(effect: Effect, isFixed = false): void {
    this.count++;
    this.#effect = combineEffects(this.#effect, effect);
    this.#isFixed &&= isFixed;
  }

  addTarget(argument: Argument): void {
    this.#targets.add(formatTarget(argument));
  }

  addPathTarget(argument: Argument): void {
    const { value, start } = argument;
    const target = formatTarget(argument);
    if (target !== value || (start !== undefined && value.includes('<'))) this.#targets.add(target);
    else
      for (const path of this.#directory.resolvePaths(argument))
        this.#targets.add(this.#normalizePath(path) ?? `<computed: ${value}>`);
  }

  /** Adds the working directory, if it may differ from `base`. */
  addDirectoryTarget(): void {
    for (const directory of this.#directory.candidates)
      if (directory !== '.') this.#targets.add(this.#normalizePath(directory) ?? UNKNOWN_DIRECTORY);
  }

  addUnknownDirectory(): void {
    this.#targets.add(UNKNOWN_DIRECTORY);
  }

  #normalizePath(path: ShellPath): ShellPath {
    return path === undefined ? undefined : normalizePath(path, this.#base);
  }
}
