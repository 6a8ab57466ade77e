import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import { describeArguments, listLeafArguments } from '../../../inputs/tool-arguments.ts';
import { guessEffect } from './guess-effect.ts';

const MIN_TOOL_COUNT = 2;

const getServerName = ({ name }: DescribedTool): string => name.slice(0, name.indexOf('/') + 1);
const removeHints = (tool: DescribedTool): DescribedTool => ({ ...tool, annotations: undefined });

/**
 * Removes the hints of a server that gives `destructiveHint` to every tool that is not read-only,
 * even to one that plainly reads. Some MCP SDKs do that by default, so it says nothing about a tool.
 */
export function removeDefaultHints(tools: readonly DescribedTool[]): DescribedTool[] {
  const candidates = tools.filter(
    ({ annotations }) => annotations && annotations.readOnlyHint !== true,
  );
  const groups = Map.groupBy(candidates, getServerName).values();
  const defaulted = new Set(groups.filter(hasDefaultHints).flatMap((group) => group));
  return tools.map((tool) => (defaulted.has(tool) ? removeHints(tool) : tool));
}

function hasDefaultHints(tools: readonly DescribedTool[]): boolean {
  return (
    tools.length >= MIN_TOOL_COUNT &&
    tools.every(({ annotations }) => annotations?.destructiveHint === true) &&
    tools.some((tool) => {
      const leaves = listLeafArguments(describeArguments(tool.parameters) ?? []);
      const { action } = guessEffect(removeHints(tool), leaves);
      return action === 'read' || action === 'fetch';
    })
  );
}
