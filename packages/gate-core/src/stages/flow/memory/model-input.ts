import { digestCredentials } from '../../../redaction/credentials.ts';
import type { RunEvent } from '../../../run/run-event.ts';
import { stringifyResult } from '../../../values/result-shape.ts';
import type { ProfileLookup } from '../tool-profile.ts';

/** A longer result, message or set of arguments is untrusted. */
export const MAX_INPUT_CHARACTERS = 1_000_000;
// Enough of it is kept to show an approver where a value came from, most of the time.
const OVERSIZED_PREFIX_LENGTH = 50_000;

export type TextInput = { kind: 'user' | 'instructions' | 'dynamic-instructions'; text: string };
export type UntrustedInput = { kind: 'outsider'; origin: string; text: string };
export type CallInput = {
  /** Only a `result` can be a trusted source. `unvouched` is a result that is marked untrusted. */
  kind: 'result' | 'error' | 'unvouched';
  tool: string;
  text: string;
  /** As JSON, since the result may echo them and the call may have stored them. Older facts may lack them. */
  args?: string;
  writes?: true;
};

/** One thing that the model was given, as it is stored. It is parsed only when a decision needs it. */
export type ModelInput =
  TextInput | UntrustedInput | CallInput | { kind: 'unknown'; origin: string };

export function createModelInput(
  event: RunEvent,
  getProfile: ProfileLookup,
): ModelInput | undefined {
  if (event.type === 'unknown') return { kind: 'unknown', origin: event.origin };
  if (event.type === 'text') {
    const { source, text, origin = 'text from an outsider' } = event;
    if (text.length > MAX_INPUT_CHARACTERS) return createOversizedInput('a message', text);
    return source === 'outsider' ? { kind: source, origin, text } : { kind: source, text };
  }
  if (event.type !== 'output' && event.type !== 'error') return undefined;

  const { toolName: tool, toolArgs, kind = 'tool', notes } = event.action;
  // The result of a handoff or sub-agent is model output, whose inputs are already recorded.
  if (kind !== 'tool') return undefined;
  const text =
    event.type === 'output' ? getOutputText(event.output, event.text) : getErrorText(event.error);
  const args = stringifyResult(toolArgs);
  if (!isWithinLimit(text) || !isWithinLimit(args))
    return createOversizedInput(`a result of ${tool}`, text);

  const input: CallInput = { kind: 'result', tool, text, args };
  if (event.type === 'error') input.kind = 'error';
  else if (event.untrusted) input.kind = 'unvouched';
  const effect = notes?.effect ?? getProfile(tool).effect;
  if (effect !== 'read' && effect !== 'fetch') input.writes = true;
  return input;
}

const isWithinLimit = (text: string | undefined): text is string =>
  text !== undefined && text.length <= MAX_INPUT_CHARACTERS;

/** The input as it is stored, with a digest in place of each credential. */
export function digestInput(input: ModelInput): ModelInput {
  const stored: { text?: string; args?: string; origin?: string; kind: string } = { ...input };
  if (stored.text) stored.text = digestCredentials(stored.text);
  if (stored.args) stored.args = digestCredentials(stored.args);
  if (stored.origin) stored.origin = digestCredentials(stored.origin);
  return stored as ModelInput;
}

function getOutputText(output: unknown, text?: string): string | undefined {
  return output === undefined || output === null ? '' : (text ?? stringifyResult(output));
}

function getErrorText(error: unknown): string | undefined {
  return error instanceof Error ? error.message : stringifyResult(error ?? '');
}

function createOversizedInput(description: string, text = '(unreadable)'): UntrustedInput {
  // A slice alone would keep the whole text alive.
  const kept = Buffer.from(text.slice(0, OVERSIZED_PREFIX_LENGTH)).toString();
  const origin = `${description} that is too large or deep to check`;
  return { kind: 'outsider', origin, text: kept };
}
