import { isDeepEqual } from '@guarded-agents/gate-core/internal';
import { AdapterError } from '@guarded-agents/gate-enforcement';
import { asSchema, type ModelMessage, type ToolContent } from 'ai';
import { listCalls, listOpenCalls, type CallRecord } from '../history/list-calls.ts';
import type { CallSettings } from '../runs/call-settings.ts';
import type { SavedRun } from './saved-run.ts';

/** Lists the records of the calls that wait for GATE's approvers. */
export function listPausedRecords({ messages, calls }: SavedRun): CallRecord[] {
  return listOpenCalls(messages).filter(({ call }) =>
    calls.some(({ callId }) => callId === call.toolCallId),
  );
}

/** @throws AdapterError if a paused call shares its id, since the SDK would resume only one. */
export function assertUniqueCallIds({ messages, calls }: SavedRun): void {
  const records = listCalls(messages);
  const stepRecords = records.filter(
    ({ messageIndex }) => messageIndex === records.at(-1)?.messageIndex,
  );
  for (const { callId, toolName } of calls) {
    const count = stepRecords.filter(({ call }) => call.toolCallId === callId).length;
    if (count > 1)
      throw new AdapterError(
        `Cannot pause or resume the call to "${toolName}": ${count} calls of its step have the id "${callId}"; expected 1.`,
      );
  }
}

/**
 * The SDK parses an approved call again, and drops it if the result differs. This updates the
 * record's parts to the input that the current schema gives, and returns false if it gives none.
 */
export async function reparseInput(
  { call, request }: CallRecord,
  settings: CallSettings,
): Promise<boolean> {
  const { tools = {}, experimental_refineToolInput: refiners = {} } = settings;
  const tool = Object.hasOwn(tools, call.toolName) ? tools[call.toolName] : undefined;
  if (!tool || !request) return false;
  const parseInput = async (input: unknown): Promise<{ value: unknown } | undefined> => {
    const value = structuredClone(input);
    const parsed = (await asSchema(tool.inputSchema).validate?.(value)) ?? { success: true, value };
    if (!parsed.success) return undefined;
    const refine = Object.hasOwn(refiners, call.toolName) ? refiners[call.toolName] : undefined;
    return { value: refine ? await refine(parsed.value as never) : parsed.value };
  };
  const rawInput = 'inputSchemaInput' in request ? request.inputSchemaInput : call.input;
  const fromRaw = await parseInput(rawInput).catch(() => undefined);
  if (fromRaw && isDeepEqual(fromRaw.value, call.input)) return true;
  // A default such as a random id differs at each parse, so the approved value is parsed instead.
  const fromApproved = await parseInput(call.input).catch(() => undefined);
  if (fromApproved && isDeepEqual(fromApproved.value, call.input))
    return delete request.inputSchemaInput;
  if (!fromRaw) return false;
  call.input = fromRaw.value;
  request.inputSchemaInput = rawInput;
  // The signature covered the old input.
  if (request.signature !== undefined) request.signature = '';
  return true;
}

/**
 * Returns the message that makes the SDK present the paused calls again. It approves them all,
 * since the guard before each handler reads the approvers' real answers.
 * @throws AdapterError if `answers` omits a call that waits for the host.
 */
export function createResumeMessage(saved: SavedRun, answers: ToolContent): ModelMessage {
  const content = [...answers];
  const open = listOpenCalls([...saved.messages, { role: 'tool', content: answers }]);
  for (const { call, request, response } of open) {
    if (request && saved.calls.some(({ callId }) => callId === call.toolCallId)) {
      content.push({
        type: 'tool-approval-response',
        approvalId: request.approvalId,
        approved: true,
      });
    } else if (!response) {
      throw new AdapterError(
        `The call ${call.toolCallId} to "${call.toolName}" waits for your own code. Pass its result or approval to resume, in \`answers\`.`,
      );
    }
  }
  return { role: 'tool', content };
}
