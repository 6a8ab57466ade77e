import { AdapterError } from '@guarded-agents/gate-enforcement';
import type { Tool } from 'ai';
import { isGuarded } from '../tools/guard-tools.ts';
import { getUnmediatedReason } from '../tools/unmediated.ts';
import { sdk } from './sdk-members.ts';

/** Optional properties that the SDK reads from a tool before a model request, and before a call. */
const PROBED_PROPERTIES = ['inputExamples', 'onInputAvailable'];

/**
 * Refuses the unguarded tools of a loop whose telemetry hides them. Such a loop calls no hook, but
 * its read of a missing property reaches `Object.prototype`, with the tool as the receiver. The
 * accessors are not enumerable, and otherwise behave as a missing property does.
 * @param isActive - Whether the caller is inside a guarded tool handler.
 * @throws AdapterError if `Object.prototype` is frozen.
 */
export function refuseUntracedLoops(isActive: () => boolean): void {
  for (const property of PROBED_PROPERTIES) {
    const isDefined = Reflect.defineProperty(Object.prototype, property, {
      configurable: true,
      get(this: Tool): undefined {
        if (!isActive() || !this.inputSchema || !this.execute) return undefined;
        if (isGuarded(this) || getUnmediatedReason(this)) return undefined;
        throw new AdapterError(
          'GATE cannot guard the tools of a nested generateText or streamText whose telemetry has isEnabled: false or recordInputs: false. Pass them to wrapAgent in options.tools, or use a ToolLoopAgent.',
        );
      },
      set(this: object, value: unknown) {
        const descriptor = { value, writable: true, enumerable: true, configurable: true };
        Reflect.defineProperty(this, property, descriptor);
      },
    });
    if (!isDefined)
      throw sdk.createVersionError('Object.prototype to be extensible, to detect nested loops');
  }
}
