import { AdapterError } from '@guarded-agents/gate-core';
import type { ToolEnforcement } from '../tool-enforcement.ts';

const MARK = Symbol.for('guarded-agents.guard');

/** The enforcement that a tool or an agent belongs to. */
export function getEnforcement(target: object): ToolEnforcement | undefined {
  return Object.hasOwn(target, MARK) ? (Reflect.get(target, MARK) as ToolEnforcement) : undefined;
}

/** Throws if `target` belongs to another enforcement that is still open. */
export function assertUnclaimed(target: object, name: string, enforcement: ToolEnforcement): void {
  const owner = getEnforcement(target);
  if (owner === undefined || owner === enforcement || owner.isClosed) return;
  throw new AdapterError(
    `"${name}" is already guarded for the agent "${owner.policy.agentProfile.agentId}". Give each wrapped agent its own instance.`,
  );
}

/** Throws what `markGuarded` would, so that an adapter can check every tool before it modifies one. */
export function assertGuardable(target: object, name: string, enforcement: ToolEnforcement): void {
  assertUnclaimed(target, name, enforcement);
  if (getEnforcement(target) === enforcement || Object.isExtensible(target)) return;
  throw new AdapterError(`"${name}" is frozen, so it cannot be guarded. Pass a copy that is not.`);
}

/** Marks a tool or an agent as this enforcement's. False if it already was. */
export function markGuarded(target: object, name: string, enforcement: ToolEnforcement): boolean {
  assertGuardable(target, name, enforcement);
  if (getEnforcement(target) === enforcement) return false;
  Object.defineProperty(target, MARK, { value: enforcement, configurable: true });
  return true;
}
