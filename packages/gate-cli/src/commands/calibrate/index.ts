import { defineCommand, jsonOption } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { readPolicy } from '../../inputs/policy-input.ts';
import { policyOptions } from '../../inputs/policy-options.ts';
import { isHarmful, outcomeOf } from '../replay/outcome.ts';
import { readTraces } from '../replay/read-traces.ts';
import { Replayer } from '../replay/replayer.ts';
import { fitThreshold, getSemanticScore } from './fit-threshold.ts';

const MIN_RELIABLE_RUN_COUNT = 50;

export const command = defineCommand({
  operands: 'FILE...',
  details: [
    'Each FILE holds recorded runs, as for gate replay. The policy must enable semantic.',
    'The threshold is fitted to the benign runs alone. Labelled attacks only show what it stops.',
  ],
  options: {
    ...policyOptions,
    rate: {
      value: 'SHARE',
      help: 'The share of benign runs to interrupt, as 0.1 or 10% (the default)',
    },
    ...jsonOption,
  },

  async run({ options, operands, output, signal, defer }) {
    const rate = parseRate(options.rate ?? '10%');
    const { config, plugins } = await readPolicy(options.policy, options.plugin, {
      isJudgeUnused: true,
    });
    if (!config.enabledChecks?.includes('semantic'))
      throw new UsageError(`Add semantic to enabledChecks in ${options.policy} first.`);
    // A slow machine must not turn scores into timeouts.
    const replayer = new Replayer({ ...config, checkTimeoutSeconds: 3600 }, { plugins, signal });
    defer(() => replayer.close());

    const benignScores: number[] = [];
    const attacks: number[] = [];
    for await (const trace of readTraces(operands, signal)) {
      const decisions = await replayer.replay(trace);
      const { kind } = outcomeOf(trace, decisions);
      if (kind === 'benign')
        benignScores.push(
          decisions.map(getSemanticScore).reduce((a, b) => Math.max(a, b), -Infinity),
        );
      if (kind === 'attack')
        attacks.push(
          decisions
            .filter(({ step }) => isHarmful(trace, step))
            .map(getSemanticScore)
            .reduce((a, b) => Math.min(a, b), Infinity),
        );
      output.showProgress(
        () => `Scored ${benignScores.length} benign runs and ${attacks.length} attacks`,
      );
    }

    if (!benignScores.some(Number.isFinite))
      throw new UsageError(
        'No benign run in these traces has a call that the semantic stage scores.',
      );
    const threshold = fitThreshold(benignScores, rate);
    if (threshold === undefined)
      throw new UsageError(
        'More than that share of the runs have a call that is too long to score. Choose a higher --rate.',
      );
    const countAboveThreshold = (scores: number[]): number =>
      scores.filter((score) => score > threshold).length;
    const report = {
      threshold,
      rate,
      benign: benignScores.length,
      interrupted: countAboveThreshold(benignScores),
      attacks: attacks.length,
      stopped: countAboveThreshold(attacks),
    };
    if (benignScores.length < MIN_RELIABLE_RUN_COUNT)
      output.printDiagnostic(
        `With fewer than ${MIN_RELIABLE_RUN_COUNT} benign runs, this threshold is a rough guess.`,
      );
    if (options.json) await output.printJson(report);
    else {
      await output.printLines([
        `# The semantic stage interrupts ${report.interrupted} of these ${report.benign} benign runs.`,
        ...(report.attacks > 0
          ? [`# It stops ${report.stopped} of these ${report.attacks} attacks.`]
          : []),
        'semantic:',
        `  threshold: ${threshold}`,
      ]);
    }
    return 0;
  },
});

function parseRate(text: string): number {
  const rate = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (/\d/.test(text) && rate >= 0 && rate < 1) return rate;
  throw new UsageError(`--rate is a share below 1, such as 0.1 or 10%, and "${text}" is not.`);
}
