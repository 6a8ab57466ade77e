import { defineCommand } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { formatCount } from '../../program/format.ts';
import { serverOptions } from '../mcp/server-options.ts';
import { readTraces } from '../replay/library.ts';
import { toConfig, draftPolicy } from './draft/draft-policy.ts';
import { formatDraft } from './draft/draft-text.ts';
import { presetOptions, writePreset } from './presets/index.ts';
import { readTools } from './read-tools.ts';
import { listTraceFiles } from './trace-files.ts';
import { findSuggestions, addSuggestions } from './suggestions.ts';
import { outputOptions, writePolicy } from './write-policy.ts';

export const command = defineCommand({
  operands: '[TRACES...]',
  runsProgram: true,
  details: [
    'The tools come from --tools, or from the MCP servers of -- COMMAND, --url or --config.',
  ],
  options: {
    tools: { value: 'FILE', help: 'A JSON list of tools, or - for standard input' },
    ...serverOptions,
    ...presetOptions,
    traces: {
      value: 'FILE',
      multiple: true,
      help: 'Suggest trust and known lines from these traces, or from a directory of them',
    },
    'agent-id': { value: 'ID', help: "The agent's id (default: one made from its tools' names)" },
    ...outputOptions,
  },
  async run(invocation) {
    const { options, operands, output, signal } = invocation;
    if (options.preset !== undefined || options.workspace !== undefined)
      return writePreset(invocation);
    // A shell turns "--traces *.jsonl" into one value and further operands.
    if (operands.length > 0 && options.traces.length === 0)
      throw new UsageError(
        `Unexpected argument "${operands[0]}". Traces follow --traces, and a command follows "--".`,
      );
    if (options.json && options.traces.length > 0)
      throw new UsageError('Suggestions are comments, which JSON lacks. Leave out --json.');
    const tools = await readTools(invocation);
    const draft = draftPolicy(tools, options['agent-id'], {
      isForProxy: options.tools === undefined,
    });
    const files = await listTraceFiles([...options.traces, ...operands]);
    const suggestions = await findSuggestions(toConfig(draft), readTraces(files, signal), {
      tools,
      signal,
      onReplay: (replays) => output.showProgress(() => `Replayed ${formatCount(replays, 'run')}`),
    });
    if (files.length > 0 && suggestions.length === 0)
      output.printDiagnostic('No trust or known line would save an interruption in these traces.');
    return writePolicy(
      invocation,
      toConfig(draft),
      formatDraft(addSuggestions(draft, suggestions)),
    );
  },
});
