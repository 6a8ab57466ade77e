import type { Store } from '@guarded-agents/gate-core';
import { CheckpointDirectory } from './checkpoint-directory.ts';
import { CheckpointReconciler } from './checkpoint-reconciler.ts';
import type { Keyring } from './keyring.ts';
import { Signer } from './signer.ts';

/** What the logs with one store, one directory and one signing key share. */
export interface SharedSigner {
  readonly store: Store;
  readonly keyring: Keyring;
  readonly signer: Signer;
  /** Absent for a store in memory. */
  readonly directory: CheckpointDirectory | undefined;
}

const signersByStore = new WeakMap<Store, Map<string, SharedSigner>>();

/** A signer subscribes to its store for good, so a log that is made per request must not add one. */
export function getSharedSigner(store: Store, keyring: Keyring): SharedSigner {
  return signersByStore
    .getOrInsert(store, new Map())
    .getOrInsertComputed(keyring.id, () => createSigner(store, keyring));
}

function createSigner(store: Store, keyring: Keyring): SharedSigner {
  const { log, location } = store;
  const directory = location ? new CheckpointDirectory(location, keyring) : undefined;
  const signer = new Signer(log, keyring, directory && new CheckpointReconciler(log, directory));
  if (directory)
    log.watch({
      appended: (from, to) => signer.markAppended(from, to),
      closing: () => signer.flushOrWarn(),
    });
  else keyring.useEphemeralKey();
  return { store, keyring, signer, directory };
}
