import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { gemini } from './gemini.ts';
import type { HookClient } from '../hook-client.ts';

/** The names of the supported clients. */
export const HOOK_CLIENTS = ['claude-code', 'codex', 'gemini'] as const;

export type HookClientName = (typeof HOOK_CLIENTS)[number];

const CLIENTS: Record<HookClientName, HookClient> = { 'claude-code': claudeCode, codex, gemini };

export function getClient(name: HookClientName): HookClient {
  if (HOOK_CLIENTS.includes(name)) return CLIENTS[name];
  throw new TypeError(`The client must be one of ${HOOK_CLIENTS.join(', ')}; received "${name}".`);
}
