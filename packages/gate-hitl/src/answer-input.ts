import { inspect } from 'node:util';
import type { ApproveOptions } from '@guarded-agents/gate-core';
import {
  GRANT_SCOPES,
  isDeepEqual,
  isPlainObject,
  suggestName,
  toJson,
} from '@guarded-agents/gate-core/internal';
import { ApprovalError } from './approval-error.ts';

const MAX_NOTE_CHARACTERS = 10_000;
const MAX_EDIT_CHARACTERS = 4_000_000;
const OPTION_KEYS = ['remember', 'toolArgs', 'editCount'];

/** An answer as the approver submits it. */
export interface AnswerInput extends ApproveOptions {
  readonly approverId: string;
  readonly approved: boolean;
  readonly note?: string;
}

export function isNonBlankString(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== '';
}

/** @throws {ApprovalError} If `value` is not a non-blank string. */
export function assertNonBlank(name: string, value: unknown): void {
  if (!isNonBlankString(value)) throwInvalid(name, 'a non-blank string', inspect(value));
}

/** @throws {ApprovalError} If `approverId`, `note` or an option is invalid. */
export function parseAnswer(
  approverId: string,
  approved: boolean,
  note: string | undefined,
  options: ApproveOptions = {},
): AnswerInput {
  assertNonBlank('approverId', approverId);
  if (note !== undefined && (typeof note !== 'string' || note.length > MAX_NOTE_CHARACTERS))
    throwInvalid(
      'note',
      `a string of at most ${MAX_NOTE_CHARACTERS} characters`,
      typeof note === 'string' ? `${note.length} characters` : typeof note,
    );
  if (!isPlainObject(options as unknown)) throwInvalid('options', 'an object', inspect(options));
  // A misspelled `toolArgs` must not approve the original arguments.
  for (const key of Object.keys(options))
    if (!OPTION_KEYS.includes(key))
      throw new ApprovalError(
        'invalid-answer',
        `Unknown option "${key}".${suggestName(key, OPTION_KEYS)}`,
      );
  const { remember, toolArgs, editCount } = options;
  if (remember !== undefined && !GRANT_SCOPES.includes(remember))
    throwInvalid('remember', `one of ${GRANT_SCOPES.join(', ')}`, inspect(remember));
  if (editCount !== undefined && !(Number.isInteger(editCount) && editCount >= 0))
    throwInvalid('editCount', 'a non-negative integer', inspect(editCount));
  return {
    approverId,
    approved,
    ...(note && { note }),
    remember,
    editCount,
    toolArgs: toolArgs === undefined ? undefined : copyToolArgs(toolArgs),
  };
}

function copyToolArgs(toolArgs: unknown): ApproveOptions['toolArgs'] {
  if (!isPlainObject(toolArgs))
    throwInvalid('toolArgs', 'an object', Array.isArray(toolArgs) ? 'an array' : typeof toolArgs);
  const copy = toJson(toolArgs);
  const { length } = JSON.stringify(copy);
  if (length > MAX_EDIT_CHARACTERS)
    throwInvalid('toolArgs', `at most ${MAX_EDIT_CHARACTERS} characters of JSON`, String(length));
  if (!isDeepEqual(copy, toolArgs))
    throwInvalid('toolArgs', 'JSON data', 'a value that JSON cannot represent');
  return copy;
}

function throwInvalid(name: string, expected: string, received: string): never {
  throw new ApprovalError('invalid-answer', `${name} must be ${expected}; received ${received}.`);
}
