import { AuditLog } from '@guarded-agents/gate-audit';
import { defineCommand, jsonOption } from '../../program/command.ts';
import { formatCount } from '../../program/format.ts';
import { storeOption, useStore } from '../../inputs/store-input.ts';
import { parseTime } from '../../inputs/time-input.ts';
import { deletePrunedSegments } from '../console/search/index-segments.ts';
import { trustOptions, formatVerification, readVerifyOptions } from './verification.ts';

export const command = defineCommand({
  details: ['It verifies the log first, and deletes nothing if that finds a fault.'],
  options: {
    before: { value: 'TIME', required: true, help: 'An age such as 90d, or a day' },
    force: { help: 'Prune despite faults, which deletes their evidence' },
    ...trustOptions,
    ...storeOption,
    ...jsonOption,
  },
  async run(invocation) {
    const { options, output } = invocation;
    const getCutoff = parseTime('before', options.before);
    const settings = await readVerifyOptions(invocation);
    const store = await useStore(invocation);
    const before = new Date(getCutoff(store.now()));
    const log = new AuditLog({ store });
    const onDeleted = (count: number): void =>
      output.showProgress(() => `Deleted ${formatCount(count, 'record')}`);
    const pruned = await log.prune({ ...settings, before, force: options.force, onDeleted });
    const { deleted, verification } = pruned;
    await deletePrunedSegments(store);
    const lines = [
      ...(verification.intact ? [] : formatVerification(verification)),
      `Deleted ${formatCount(deleted, 'record')}.`,
    ];
    await (options.json ? output.printJson(pruned) : output.printLines(lines));
    return verification.intact || options.force ? 0 : 1;
  },
});
