import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import type { Invocation } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { readToolList, parseToolList } from '../../inputs/tool-list.ts';
import { parseSeconds, type serverOptions } from '../mcp/server-options.ts';

type Sources = Invocation<typeof serverOptions> & { options: { tools: string | undefined } };

/** The tools in a file, or those that live MCP servers list. */
export async function readTools(invocation: Sources): Promise<DescribedTool[]> {
  const { options, program, signal } = invocation;
  const sources = [options.tools, program[0], options.url, options.config];
  if (sources.filter((given) => given !== undefined).length !== 1)
    throw new UsageError('Give one of --tools FILE, -- COMMAND, --url and --config.');
  if (options.tools !== undefined) return readToolList(options.tools, signal);

  // The adapter is an optional peer, which a list in a file does not need.
  const { readServers } = await import('../mcp/server-input.ts');
  const { describeTools } = await import('@guarded-agents/gate-adapter-mcp');
  const startSeconds = parseSeconds('start-timeout', options['start-timeout']);
  const tools = await describeTools(await readServers(invocation), { startSeconds, signal });
  if (tools.length === 0) throw new UsageError('The server lists no tools.');
  return parseToolList(tools, "The server's list");
}
