import { AdapterError, type GateConfig } from '@guarded-agents/gate-core';
import { suggestName } from '@guarded-agents/gate-core/internal';
import type { WrapOptions } from '../options.ts';
import { getSharedGlobal } from '../shared-global.ts';
import { ADAPTER_API_VERSION, type BaseFrameworkAdapter } from './base-framework-adapter.ts';
import type { SecureAgent } from './secure-agent.ts';

/** Adapters by name, for hosts that choose the framework at run time. */
export class AdapterRegistry {
  readonly #adapters = new Map<string, BaseFrameworkAdapter>();

  /** A later adapter replaces an earlier one of the same name. */
  registerAdapter(name: string, adapter: BaseFrameworkAdapter): void {
    if (adapter.apiVersion !== ADAPTER_API_VERSION) {
      throw new AdapterError(
        `The adapter "${name}" was built for adapter interface ${adapter.apiVersion}, and this gate-enforcement has ${ADAPTER_API_VERSION}. Install versions that match.`,
      );
    }
    this.#adapters.set(name, adapter);
  }

  wrapAgent<Secure extends SecureAgent = SecureAgent>(
    agent: unknown,
    name: string,
    config: GateConfig,
    options?: WrapOptions,
  ): Secure {
    const adapter = this.#adapters.get(name);
    if (!adapter) {
      const hint = suggestName(name, [...this.#adapters.keys()]);
      throw new AdapterError(
        `No adapter is registered as "${name}". Importing an adapter's package registers it.${hint}`,
      );
    }
    return adapter.wrapAgent(agent, config, options) as Secure;
  }
}

export function getRegistry(): AdapterRegistry {
  return getSharedGlobal(`registry/${ADAPTER_API_VERSION}`, () => new AdapterRegistry());
}
