import { deserialize, serialize } from 'node:v8';
import { ToolExecutionBlocked, type RefusedResult } from '@guarded-agents/gate-core';
import { toJson } from '@guarded-agents/gate-core/internal';
import { Command, isCommand, type BaseCheckpointSaver } from '@langchain/langgraph';
import type { CallOutcome } from './call-outcome-cache.ts';

type Serializer = BaseCheckpointSaver['serde'];
type CommandFields = ConstructorParameters<typeof Command>[0];
type SavedResult = { value?: unknown; command?: CommandFields; list?: SavedResult[] };
type SavedError = Partial<ToolExecutionBlocked> & { message: string };

/** `format` is the serializer's name for its encoding, or `v8`. */
export type SavedOutcome = Omit<CallOutcome, 'value'> & { format: string; base64: string };

/** Encodes a result with the checkpointer's serializer, which supports LangChain's classes. */
export async function encodeOutcome(
  { value, ...outcome }: CallOutcome,
  serde: Serializer,
): Promise<SavedOutcome> {
  const [format, bytes] =
    outcome.kind === 'interrupted'
      ? ['v8', serializeInput(value)]
      : await serde.dumpsTyped(outcome.kind === 'threw' ? encodeError(value) : encodeResult(value));
  return { ...outcome, format, base64: Buffer.from(bytes).toString('base64') };
}

export async function decodeOutcome(
  { format, base64, ...outcome }: SavedOutcome,
  serde: Serializer,
): Promise<CallOutcome> {
  const bytes = Buffer.from(base64, 'base64');
  if (outcome.kind === 'interrupted') return { ...outcome, value: deserialize(bytes) };
  const decodeValue = outcome.kind === 'threw' ? decodeError : decodeResult;
  return { ...outcome, value: decodeValue((await serde.loadsTyped(format, bytes)) as never) };
}

function serializeInput(input: unknown): Uint8Array {
  try {
    return serialize(input);
  } catch {
    // An input that contains a function is parsed again, and must then equal the approved one.
    return serialize(undefined);
  }
}

function encodeResult(value: unknown): SavedResult {
  if (Array.isArray(value) && value.some(isCommand)) return { list: value.map(encodeResult) };
  if (!isCommand(value)) return { value };
  const { graph, update, resume, goto } = value;
  return { command: { graph, update, resume, goto } as CommandFields };
}

function decodeResult({ value, command, list }: SavedResult): unknown {
  return list?.map(decodeResult) ?? (command ? new Command(command) : value);
}

function encodeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  if (!(error instanceof ToolExecutionBlocked)) return { name: error.name, message: error.message };
  const { message, toolName, result, postExecution } = error;
  return { message, toolName, result: toJson(result), postExecution };
}

function decodeError({ name, message, toolName, result, postExecution }: SavedError): unknown {
  if (toolName !== undefined)
    return new ToolExecutionBlocked(toolName, result as RefusedResult, { postExecution });
  return name === undefined ? message : Object.assign(new Error(message), { name });
}
