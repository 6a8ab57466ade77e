import { isPlainObject } from '@guarded-agents/gate-core/internal';
import type { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { getClient, type HookClientName } from './clients/index.ts';
import type { EventType, HookClient, HookInput, HookOutput } from './hook-client.ts';
import { createFieldError, getString } from './hook-input.ts';
import { HookSession, type HookOptions } from './hook-session.ts';

export type { HookOptions };

function getEventType({ events }: HookClient, name: unknown): EventType | undefined {
  return typeof name === 'string' && Object.hasOwn(events, name) ? events[name] : undefined;
}

/**
 * Handles one hook event, and returns the JSON for the client. A failure is returned as a denial,
 * unless the policy is in shadow mode.
 *
 * @param enforcement - Its store must be shared by all processes that handle the session's events.
 * @param clientName - The client that sent the event.
 * @param event - The client's JSON, parsed.
 * @param options - The user, and how escalations are answered.
 * @throws TypeError if `clientName` is not one of `HOOK_CLIENTS`.
 */
export async function handleHookEvent(
  enforcement: ToolEnforcement,
  clientName: HookClientName,
  event: unknown,
  options: HookOptions = {},
): Promise<HookOutput> {
  const client = getClient(clientName);
  try {
    if (!isPlainObject(event)) throw createFieldError('event', 'an object', event);
    const name = getString(event, 'hook_event_name');
    const type = getEventType(client, name);
    if (type) return await new HookSession(enforcement, client, event, options).handleEvent(type);
    // Another client's tool event must not pass as an event that needs no decision.
    if (event.tool_name === undefined || name.startsWith('Permission')) return {};
    const expected = Object.keys(client.events).join(', ');
    throw new TypeError(`"hook_event_name" must be one of ${expected}; received "${name}".`);
  } catch (error) {
    if (enforcement.policy.mode === 'shadow') return { systemMessage: formatFailure(error) };
    return createFailureOutput(clientName, event, error);
  }
}

/**
 * Returns the denial for an event that could not be handled. An unreadable event is treated as a
 * tool call.
 *
 * @param clientName - The client that sent the event.
 * @param event - The client's JSON, if it could be parsed.
 * @param error - The cause, whose message the denial includes.
 */
export function createFailureOutput(
  clientName: HookClientName,
  event: unknown,
  error: unknown,
): HookOutput {
  const client = getClient(clientName);
  const input: HookInput = isPlainObject(event) ? event : {};
  const type = getEventType(client, input.hook_event_name) ?? 'call';
  const message = formatFailure(error);
  // To deny a stop would make the agent continue.
  if (type === 'stop') return { systemMessage: message };
  const consequences = {
    prompt: 'The prompt was not sent.',
    call: 'The call did not run. Tell the user.',
    result: 'The tool did run, and its result was withheld. Tell the user.',
    failure: 'The tool failed, and its error was not recorded.',
  };
  return client.formatDenial(type, { reason: `${message}\n${consequences[type]}` }, input);
}

function formatFailure(error: unknown): string {
  return `The GATE hook failed: ${error instanceof Error ? error.message : String(error)}`;
}
