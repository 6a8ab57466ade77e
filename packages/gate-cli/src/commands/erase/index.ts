import type { ErasedCounts, JsonObject, Owner, Store } from '@guarded-agents/gate-core';
import { getErasedKeyId, hasErasableFields } from '@guarded-agents/gate-core/internal';
import { defineCommand, jsonOption } from '../../program/command.ts';
import { formatCount } from '../../program/format.ts';
import { storeOption, useStore } from '../../inputs/store-input.ts';

export const command = defineCommand({
  details: [
    'Their barrier totals go too. Their audit records stay verifiable, and the user id,',
    'arguments, reasons and notes in them become unreadable.',
  ],
  options: {
    tenant: { value: 'T', required: true, help: 'The tenant' },
    user: { value: 'U', help: "Only this user's" },
    ...storeOption,
    ...jsonOption,
  },
  async run(invocation) {
    const { options, output, signal } = invocation;
    const store = await useStore(invocation);
    const onDeleted = (count: number): void =>
      output.showProgress(() => `Deleted ${formatCount(count, 'item')}`);
    const { tenant: tenantId, user: userId } = options;
    const owner = userId === undefined ? { tenantId } : { tenantId, userId };
    let erased: ErasedCounts;
    try {
      erased = await store.erase(owner, { signal, onDeleted });
    } catch (error) {
      if (signal.aborted)
        output.printDiagnostic('The erasure is not complete. Run it again to finish it.');
      throw error;
    }
    const parts = [
      formatCount(erased.requests, 'request'),
      formatCount(erased.runs, 'run'),
      formatCount(erased.conversations, 'conversation'),
      formatCount(erased.counters, 'barrier total'),
      formatCount(erased.documents, 'other item'),
    ];
    await (options.json
      ? output.printJson(erased)
      : output.printLines([
          `Deleted ${parts.join(', ')}. Their data in the audit log was erased.`,
        ]));
    if (await hasFormat1Records(store, owner))
      output.printDiagnostic(
        'Audit records of format 1 still hold their data. Only "gate audit prune" deletes those.',
      );
    return 0;
  },
});

/** Records of format 1 are the oldest, and have no key that an erasure could delete. */
async function hasFormat1Records({ log }: Store, owner: Owner): Promise<boolean> {
  return (await log.search(owner)).some(
    (record) =>
      !record.disclosure &&
      getErasedKeyId(record) === undefined &&
      hasErasableFields(JSON.parse(record.text) as JsonObject),
  );
}
