import { matchesPattern } from '@guarded-agents/gate-core';
import { quoteExcerpt, throwViolation } from '../common/violation.ts';

const HARMLESS_VARIABLE = /^(?:LANG|LC_[A-Z]+|TZ|CI|NO_COLOR|FORCE_COLOR|NODE_ENV)$/;
// These values turn an editor or a pager off.
const HARMLESS_ASSIGNMENT = /^(?:GIT_)?(?:(?:SEQUENCE_)?EDITOR=(?:true|:)|PAGER=(?:cat)?)$/;
// Programs ignore these names, even where the environment already exports them.
const SHELL_VARIABLE = /^(?!npm_|.*_proxy$|path$|histchars$|auto_resume$)[a-z_][a-z\d_]*$/;

/** Decides which variables a script may set and read. */
export class VariableRules {
  readonly #writable: readonly string[];
  readonly #denied: readonly string[];

  constructor(writable: readonly string[] = [], denied: readonly string[] = []) {
    this.#writable = writable;
    this.#denied = denied;
  }

  validateAssignment(name: string, isExported: boolean, value?: string): void {
    if (this.#writable.some((pattern) => matchesPattern(pattern, name))) return;
    if (HARMLESS_VARIABLE.test(name) || HARMLESS_ASSIGNMENT.test(`${name}=${value}`)) return;
    if (isExported || !SHELL_VARIABLE.test(name))
      throwViolation('variable', `sets ${quoteExcerpt(name)}, which "variables" does not list`);
  }

  validateExpansion(name: string): void {
    const pattern = this.#denied.find((denied) => matchesPattern(denied, name));
    if (pattern)
      throwViolation(
        'environment',
        `reads the variable ${quoteExcerpt(name)}, which "${pattern}" denies`,
      );
  }

  /** `program` prints variables that the script does not name. */
  validateDump(program: string): void {
    if (this.#denied.length > 0)
      throwViolation(
        'environment',
        `prints the environment with ${program}, and "denyVariables" denies a part of it`,
      );
  }
}
