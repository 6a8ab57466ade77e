/** A tool may be called with an amount up to its maximum, in one of its three regions. */
export interface ToolRule {
  name: string;
  maxAmount: number;
  regions: string[];
}

export interface Call {
  toolName: string;
  toolArgs: { amount: number; region: string };
  callId: string;
}

/** Whether an engine allows a call. */
export type Decide = (call: Call) => boolean;

export interface Workload {
  rules: ToolRule[];
  calls: Call[];
  expected: boolean[];
}

const REGIONS = ['eu', 'us', 'uk', 'ca', 'jp', 'au', 'br'];
export const CALLS = 2000;
const getRegion = (index: number) => REGIONS[index % REGIONS.length] as string;

/**
 * No two tools have the same maximum, so no engine can share one rule. Calls go to `used` of them. Seven
 * in ten are allowed, and one each is over the maximum, in another region and to an unknown tool.
 */
export function createWorkload(tools: number, used = tools): Workload {
  const rules = Array.from({ length: tools }, (_, index) => ({
    name: `tool_${index}`,
    maxAmount: 100 + index,
    regions: [0, 1, 2].map((offset) => getRegion(index + offset)),
  }));
  let seed = 1;
  const getRandomInteger = (bound: number) => (seed = (seed * 48271) % 2147483647) % bound;
  const kinds = Array.from({ length: CALLS }, () => getRandomInteger(10));
  const calls = kinds.map((kind, id) => {
    const index = getRandomInteger(used) * (tools / used);
    const { name, maxAmount } = rules[index] as ToolRule;
    return {
      toolName: kind === 7 ? `unknown_${index}` : name,
      toolArgs: {
        amount:
          kind === 8 ? maxAmount + 1 + getRandomInteger(50) : maxAmount - getRandomInteger(50),
        region: getRegion(index + getRandomInteger(3) + (kind === 9 ? 3 : 0)),
      },
      callId: `call-${id}`,
    };
  });
  // Calls arrive as parsed JSON, whose strings are not those of the policy.
  const parsed = JSON.parse(JSON.stringify(calls)) as Call[];
  return { rules, calls: parsed, expected: kinds.map((kind) => kind < 7) };
}
