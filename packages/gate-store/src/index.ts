export { openStore } from './open-store.ts';
export { StoreError } from './store-error.ts';
export type { StoreOptions } from './store-options.ts';
