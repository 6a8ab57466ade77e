import type { JsonObject } from '../../../values/json.ts';
import { isPartialFileName } from '../text/file-names.ts';
import type { Searchable, WholeValue } from '../text/whole-value.ts';
import type { ModelInput } from './model-input.ts';

/** Text that the model read, with its source. */
export interface TextSegment extends Searchable {
  readonly input: ModelInput;
  /** The input's index in the conversation. */
  readonly position: number;
  readonly path?: string;
  readonly record?: JsonObject;
}

const TEXT_SOURCES = {
  user: "the user's message",
  instructions: "the agent's instructions",
  'dynamic-instructions': 'instructions supplied at run time',
};

/** Describes a segment's source for an approver. */
export function describeSource({ input, path }: TextSegment): string {
  if ('origin' in input) return input.origin;
  if (!('tool' in input)) return TEXT_SOURCES[input.kind];
  const whole = `${input.kind === 'error' ? 'an error' : 'a result'} of ${input.tool}`;
  return path ? `"${path}" in ${whole}` : whole;
}

/** Whether the segment is a field that names one file, and the value only some words of that name. */
export function isPartOfFileField({ lower, path = '' }: TextSegment, { key }: WholeValue): boolean {
  return /(?:file_?name|path)$/i.test(path) && isPartialFileName(lower, key);
}
