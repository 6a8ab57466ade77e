import type { Store } from '@guarded-agents/gate-core';
import { openStore } from '@guarded-agents/gate-store';
import type { Invocation } from '../program/command.ts';

const DEFAULT_STORE = '.gate/gate.db';

export const storeOption = {
  store: {
    value: 'URL',
    help: `A SQLite file or postgres://… (default: $GATE_STORE, or ${DEFAULT_STORE})`,
  },
} as const;

export const tenantOption = {
  tenant: { value: 'T', default: 'default', help: 'The tenant' },
} as const;

/** The store that `--store` names, closed when the command ends. Only `create` makes a new one. */
export async function useStore(
  { options, defer }: Pick<Invocation, 'defer'> & { options: { store: string | undefined } },
  { create = false } = {},
): Promise<Store> {
  const store = await openStore(options.store ?? (process.env.GATE_STORE || DEFAULT_STORE), {
    create,
  });
  defer(() => store.close());
  return store;
}
