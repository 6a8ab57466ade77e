import { getSharedGlobal } from '@guarded-agents/gate-enforcement';

/** The SDK is patched once per process, so every loaded copy of this adapter shares these maps. */
export function getSharedMap<Key extends object, Value>(name: string): WeakMap<Key, Value> {
  return getSharedGlobal(`openai/2/${name}`, () => new WeakMap<Key, Value>());
}
