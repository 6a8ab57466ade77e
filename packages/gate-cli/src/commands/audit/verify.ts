import { AuditLog, verifyExport } from '@guarded-agents/gate-audit';
import { defineCommand, jsonOption } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { storeOption, useStore } from '../../inputs/store-input.ts';
import { readLines } from '../../inputs/text-file.ts';
import { trustOptions, formatVerification, readVerifyOptions } from './verification.ts';

export const command = defineCommand({
  details: ['The exit status is 1 if it finds a fault.'],
  options: {
    file: { value: 'F', help: 'Check this export, or - for standard input' },
    ...trustOptions,
    ...storeOption,
    ...jsonOption,
  },
  async run(invocation) {
    const { options, output } = invocation;
    if (options.file && options.store) throw new UsageError('Choose one of --file and --store.');
    const settings = await readVerifyOptions(invocation);
    const verification = options.file
      ? await verifyExport(readLines(options.file, invocation.signal), settings)
      : await new AuditLog({ store: await useStore(invocation) }).verify(settings);
    await (options.json
      ? output.printJson(verification)
      : output.printLines(formatVerification(verification)));
    return verification.intact ? 0 : 1;
  },
});
