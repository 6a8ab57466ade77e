import { access } from 'node:fs/promises';
import { ConfigError, type ConfigIssue } from '@guarded-agents/gate-core';
import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import { defineCommand, jsonOption } from '../../program/command.ts';
import { formatCount } from '../../program/format.ts';
import { readPolicy } from '../../inputs/policy-input.ts';
import { pluginOption } from '../../inputs/policy-options.ts';
import { readToolList } from '../../inputs/tool-list.ts';
import { findFailedExamples } from './example-cases.ts';
import { findUnlimitedJudgedTools } from './judged-tools.ts';
import { findUnreachableRules } from './unreachable-rules.ts';
import type { Diagnostic } from './diagnostic.ts';
import { findUndescribedTools, findUnknownNames } from './tool-mismatches.ts';
import { findUncheckedArguments } from './unchecked-arguments.ts';

interface Report {
  readonly file: string;
  readonly errors: readonly ConfigIssue[];
  readonly warnings: readonly ConfigIssue[];
  readonly examples: { readonly passed: number; readonly failed: number };
}

export const command = defineCommand({
  operands: 'POLICY',
  details: ['The exit status is 1 if the policy is not valid, or if an example fails.'],
  options: {
    tools: { value: 'FILE', help: "Compare it with the agent's tools, listed as for gate init" },
    strict: { help: 'Fail on warnings too' },
    ...pluginOption,
    ...jsonOption,
  },
  async run({ options, operands: [file = ''], output, signal }) {
    await access(file);
    const tools = options.tools ? await readToolList(options.tools, signal) : undefined;
    const report = await checkPolicy(file, options.plugin, tools);
    const ok = report.errors.length === 0 && !(options.strict && report.warnings.length > 0);
    await (options.json
      ? output.printJson({ ok, ...report })
      : output.printLines(formatReport(report)));
    return ok ? 0 : 1;
  },
});

async function checkPolicy(
  file: string,
  modules: string[],
  tools?: DescribedTool[],
): Promise<Report> {
  try {
    const policy = await readPolicy(file, modules, { isJudgeUnused: true });
    const { config, locate } = policy;
    const addLocations = (diagnostics: Diagnostic[]): ConfigIssue[] =>
      diagnostics
        .map((diagnostic) => ({ ...diagnostic, ...locate(diagnostic.path) }))
        .sort((first, second) => (first.line ?? 0) - (second.line ?? 0));
    const errors = addLocations(await findFailedExamples(policy));
    const warnings = addLocations([
      ...(await findUnreachableRules(config)),
      ...findUndescribedTools(config, tools),
      ...(tools ? findUnknownNames(config, tools) : []),
      ...findUncheckedArguments(config, tools ?? []),
      ...findUnlimitedJudgedTools(config, tools ?? []),
    ]);
    const passed = (config.examples?.length ?? 0) - errors.length;
    return { file, errors, warnings, examples: { passed, failed: errors.length } };
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return { file, errors: error.faults, warnings: [], examples: { passed: 0, failed: 0 } };
  }
}

function formatReport({ file, errors, warnings, examples }: Report): string[] {
  const formatIssue = (severity: string, { line, column, path, message }: ConfigIssue): string =>
    [[file, line, column].filter(Boolean).join(':'), severity, path.join('.'), message]
      .filter(Boolean)
      .join(': ');
  const total = examples.passed + examples.failed;
  const totals = [formatCount(errors.length, 'error'), formatCount(warnings.length, 'warning')];
  if (total > 0) totals.push(`${examples.passed} of ${formatCount(total, 'example')} passed`);
  return [
    ...errors.map((issue) => formatIssue('error', issue)),
    ...warnings.map((issue) => formatIssue('warning', issue)),
    `${file}: ${totals.join(', ')}.`,
  ];
}
