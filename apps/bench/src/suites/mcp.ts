import type { Row, SuiteOptions } from '../harness/index.ts';
import { measureCallCost } from './mcp/call-cost.ts';
import { measureWithoutPrompts } from './mcp/without-prompts.ts';

/** What the MCP proxy adds to a call, and what `flow` loses by not seeing the user's messages. */
export default async function runBenchmark({ traces }: SuiteOptions): Promise<Row[]> {
  return [
    ...(await measureCallCost()),
    ...(traces === undefined ? [] : await measureWithoutPrompts(traces)),
  ];
}
