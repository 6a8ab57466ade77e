import type { Document } from 'yaml';
import type { Invocation, Status } from '../../../program/command.ts';
import { UsageError } from '../../../program/usage-error.ts';
import { writePolicy, type outputOptions } from '../write-policy.ts';
import { createCodingPreset } from './coding.ts';

export const presetOptions = {
  preset: { value: 'NAME', help: 'Print a ready policy instead of a draft: coding' },
  workspace: { value: 'DIR', help: "The project's directory, for --preset coding" },
} as const;

const LINE_WIDTH = 100;
const DRAFT_OPTIONS = ['tools', 'url', 'config', 'traces'];

type PresetInvocation = Invocation<typeof presetOptions & typeof outputOptions> & {
  options: { 'agent-id': string | undefined };
};

/** Runs `gate init --preset`. */
export function writePreset(invocation: PresetInvocation): Promise<Status> {
  const { options, operands, program } = invocation;
  const { preset, workspace } = options;
  if (preset === undefined) throw new UsageError('--workspace needs --preset coding.');
  if (preset !== 'coding') throw new UsageError(`--preset is "${preset}". Expected "coding".`);
  if (!workspace) throw new UsageError('--preset coding needs --workspace DIR.');
  const draftOption = Object.entries(options).find(
    ([name, value]) => DRAFT_OPTIONS.includes(name) && [value ?? []].flat().length > 0,
  );
  const conflict = draftOption ? `--${draftOption[0]}` : (operands[0] ?? program[0]);
  if (conflict !== undefined)
    throw new UsageError(`--preset takes no tools or traces. Leave out "${conflict}".`);

  const document = createCodingPreset(workspace, options['agent-id'], options.output);
  return writePolicy(invocation, document.toJS(), formatPreset(document));
}

/** The library would give each item of a long list its own line, so this wraps the lists instead. */
function formatPreset(document: Document): string[] {
  const text = document.toString({ singleQuote: true, flowCollectionPadding: false, lineWidth: 0 });
  return text
    .trimEnd()
    .split('\n')
    .flatMap((line) => {
      if (!line.endsWith(']')) return line;
      const indent = ' '.repeat(line.search(/[^ -]/) + 2);
      const lines: string[] = [];
      for (const item of line.split(/(?<=,) /)) {
        const last = lines.at(-1);
        if (last === undefined) lines.push(item);
        else if (last.length + item.length < LINE_WIDTH)
          lines[lines.length - 1] = `${last} ${item}`;
        else lines.push(indent + item);
      }
      return lines;
    });
}
