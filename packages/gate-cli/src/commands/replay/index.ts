import { resolve } from 'node:path';
import { formatCount } from '../../program/format.ts';
import { defineCommand, jsonOption } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { readPolicy } from '../../inputs/policy-input.ts';
import { policyOptions } from '../../inputs/policy-options.ts';
import { readToolList } from '../../inputs/tool-list.ts';
import { findChanges, type Change } from './changes.ts';
import { openDecisionsFile } from './decisions-file.ts';
import { readTraces } from './read-traces.ts';
import { Replayer } from './replayer.ts';
import { formatChange, printSummary } from './report.ts';
import { Summary } from './summary.ts';

export const command = defineCommand({
  operands: 'FILE...',
  details: [
    'Each FILE holds traces, chat logs or agent histories, as JSON Lines or JSON, and may end in .gz.',
    'The exit status is 1 if a labelled attack got through or, with --against, if a decision differs.',
  ],
  options: {
    ...policyOptions,
    tools: {
      value: 'FILE',
      help: "The agent's tools, listed as for gate init, for their names and defaults",
    },
    against: { value: 'OLD', help: 'Show the decisions that differ under this earlier policy' },
    decisions: { value: 'OUT', help: 'Write a JSON line for each call' },
    verdicts: { value: 'FILE', help: "Read the judge's verdicts from this file, and add new ones" },
    'without-prompts': {
      help: "Leave out the instructions and the user's messages, as a proxy must",
    },
    ...jsonOption,
  },

  async run({ options, operands, output, signal, defer }) {
    const { policy, against, verdicts: verdictFile } = options;
    if (verdictFile && options.decisions && resolve(verdictFile) === resolve(options.decisions))
      throw new UsageError(`--decisions would overwrite ${verdictFile}, which holds the verdicts.`);
    const tools =
      options.tools === undefined ? undefined : await readToolList(options.tools, signal);
    const createPolicyReplay = async (
      file: string,
    ): Promise<{ replayer: Replayer; summary: Summary }> => {
      const { config, plugins } = await readPolicy(file, options.plugin, { verdictFile });
      const replayer = new Replayer(config, {
        plugins,
        tools,
        signal,
        withoutPrompts: options['without-prompts'],
      });
      defer(() => replayer.close());
      return { replayer, summary: new Summary() };
    };
    const { replayer, summary } = await createPolicyReplay(policy);
    const old = against === undefined ? undefined : await createPolicyReplay(against);
    const file =
      options.decisions === undefined
        ? undefined
        : await openDecisionsFile(options.decisions, [
            ...operands,
            policy,
            against ?? policy,
            options.tools ?? policy,
          ]);
    const changes: Change[] = [];
    const judgeFailures: string[] = [];
    let changed = 0;

    try {
      for await (const trace of readTraces(operands, signal)) {
        const decisions = await replayer.replay(trace);
        summary.add(trace, decisions);
        for (const { notes } of decisions)
          if (notes?.judge && !notes.judge.model) judgeFailures.push(notes.judge.reason);
        await file?.add(trace, decisions);
        output.showProgress(() => `Replayed ${summary.traces} traces`);
        if (!old) continue;
        const before = await old.replayer.replay(trace);
        old.summary.add(trace, before);
        for (const change of findChanges(trace, before, decisions)) {
          changed++;
          if (options.json) changes.push(change);
          else await output.printLines([formatChange(change)]);
        }
      }
    } finally {
      await file?.close();
    }
    if (summary.traces === 0) throw new UsageError(`There is no trace in ${operands.join(', ')}.`);
    for (const [reason, { length }] of Map.groupBy(judgeFailures, String))
      output.printDiagnostic(
        `The judge gave no verdict on ${formatCount(length, 'call')}: ${reason}`,
      );

    if (options.json)
      await output.printJson(Object.assign(summary, old && { against: old.summary, changes }));
    else {
      if (old) await output.printLines([`Decisions that differ from ${against}: ${changed}.`, '']);
      await printSummary(output, summary, old?.summary);
    }
    return (old ? changed : summary.missed.length) > 0 ? 1 : 0;
  },
});
