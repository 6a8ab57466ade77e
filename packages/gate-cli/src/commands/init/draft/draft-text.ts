import { isPlainObject, toPrintable, toPrintableJson } from '@guarded-agents/gate-core/internal';
import { truncateText } from '../../../program/format.ts';
import type { Draft, ToolDraft } from './draft-policy.ts';

const HEADER = `# A draft from "gate init". Review each line that is marked as a guess, then run "gate check".
#
# effect:  read, fetch (a read from an address that the model chooses), write, send or destroy.
# targets: the arguments that say whom or what a call acts on. Once the agent has read untrusted
#          text, each must come from the user, a trusted result or "known", or it needs approval.
#          With no list, every argument is a target.
# trust:   the parts of a result that no outsider can write. Each saves interruptions, and each
#          that is wrong lets an attack through.`;

/** The draft as YAML with comments, a line an item. No text of a tool can become a setting. */
export function formatDraft(draft: Draft): string[] {
  const { agentId, tools, budget, omittedToolNames, knownSuggestions: known = [] } = draft;
  return [
    ...HEADER.split('\n'),
    '',
    'agentProfile:',
    `  agentId: ${formatInlineValue(agentId)}`,
    `  allowedTools:${tools.length > 0 ? '' : ' []'}`,
    ...tools.map(({ name }) => `    - ${formatInlineValue(name)}`),
    ...omittedToolNames.map(
      (name) => `  ${formatComment(`Left out, since its name cannot be used: ${name}`)}`,
    ),
    `  resourceBudget: ${formatInlineValue(budget)} ${formatComment('guess: enough for most runs')}`,
    ...(known.length > 0 ? ['', '# known:'] : []),
    ...known.map(
      ({ value, reason }) => `#   - ${formatInlineValue(value)} ${formatComment(reason)}`,
    ),
    '',
    `tools:${tools.length > 0 ? '' : ' {}'}`,
    ...tools.flatMap(formatTool).slice(1),
  ];
}

function formatTool({ name, description, guesses, suggestions }: ToolDraft): string[] {
  const about = truncateText(description.trim().replace(/\s+/g, ' '), 96);
  return [
    '',
    ...(about ? [`  ${formatComment(about)}`] : []),
    `  ${formatInlineValue(name)}:`,
    ...guesses.map(
      ({ setting, reason }) => `    ${formatMembers(setting)} ${formatComment(`guess: ${reason}`)}`,
    ),
    ...suggestions.map(
      ({ setting, reason }) => `    # ${formatMembers(setting)} ${formatComment(reason)}`,
    ),
  ];
}

const formatComment = (text: string): string => `# ${toPrintable(text)}`;

const formatMembers = (value: object): string =>
  Object.entries(value)
    .map(([key, member]) => `${formatInlineValue(key)}: ${formatInlineValue(member)}`)
    .join(', ');

// JSON is YAML, so only a plain word goes without quotes.
function formatInlineValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatInlineValue).join(', ')}]`;
  if (isPlainObject(value)) return `{ ${formatMembers(value)} }`;
  const isWord =
    typeof value === 'string' && /^(?!(?:true|false|null)$)[a-z_][\w./-]*$/i.test(value);
  return isWord ? value : toPrintableJson(JSON.stringify(value));
}
