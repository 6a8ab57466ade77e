import { contractsPlugin } from '@guarded-agents/gate-contracts';
import { createAgentState, GateMonitor } from '@guarded-agents/gate-core';
import { findSecrets } from '@guarded-agents/gate-core/internal';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { compareTimings, type Operation, type Row } from '../harness/index.ts';

type Parser = (text: string) => unknown;

interface Case {
  readonly feature: string;
  readonly contract: Record<string, unknown>;
  readonly parser: readonly [name: string, parse: Parser];
  /** An allowed input whose length is in proportion to `size`. */
  readonly input: (size: number) => string;
}

// The same copies of the parsers that the contracts use.
const load = createRequire(import.meta.resolve('@guarded-agents/gate-contracts/package.json'));
const SIZES = [1, 10, 100];

const joinParts = (size: number, separator: string, part: (index: number) => string): string =>
  Array.from({ length: size }, (_, index) => part(index)).join(separator);

const createQuery = (size: number): string =>
  joinParts(
    size,
    ' union all ',
    (index) =>
      `select c.name, round(sum(o.total), 2) from customers c join orders o on o.customer_id = c.id where o.total > ${index} and c.region in ('eu', 'us') group by c.name`,
  );

/** unbash splits and unquotes a word on first access, so a whole parse has to read each one. */
function createShellParser(): Parser {
  const { parse, forEachChild } = load('unbash') as {
    parse: Parser;
    forEachChild: (node: unknown, visitNode: (child: unknown) => void) => void;
  };
  let characters = 0;
  const visitNode = (node: unknown): void => {
    const word = node as { type: string; value: string };
    if (word.type === 'Word') characters += word.value.length;
    forEachChild(node, visitNode);
  };
  return (text) => {
    visitNode(parse(text));
    return characters;
  };
}

/** The usual way to resolve a path that does not exist yet: its nearest parent that does. */
function resolveNearestPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return join(resolveNearestPath(dirname(path)), basename(path));
  }
}

function createCases(root: string): Case[] {
  const loadParser = (name: string, entry: string): [string, Parser] => [
    name,
    (load(name) as Record<string, Parser>)[entry] as Parser,
  ];
  const createSqlContract = (dialect: string) => ({
    sql: { arg: 'value', dialect, tables: ['customers', 'orders'] },
  });
  const paths = {
    path: { arg: 'value', roots: [root], base: root, deny: ['.env*', '.git', '*.pem'] },
  };
  return [
    {
      feature: 'sql (postgresql)',
      contract: createSqlContract('postgresql'),
      parser: loadParser('libpg-query', 'parseSync'),
      input: createQuery,
    },
    {
      feature: 'sql (sqlite)',
      contract: createSqlContract('sqlite'),
      parser: loadParser('sqlite3-parser', 'parse'),
      input: createQuery,
    },
    {
      feature: 'http',
      contract: { http: { arg: 'value', hosts: ['*.example.com'] } },
      parser: ['URL', (text) => new URL(text)],
      input: (size) =>
        `https://api.example.com/v1/orders?${joinParts(size, '&', (index) => `filter${index}=status%3Aopen&sort${index}=placed`)}`,
    },
    {
      feature: 'http (with a port)',
      contract: { http: { arg: 'value', hosts: ['*.example.com'], ports: [8443] } },
      parser: ['URL', (text) => new URL(text)],
      input: (size) =>
        `https://api.example.com:8443/v1/${joinParts(size, '/', (index) => `orders/${index}/lines`)}`,
    },
    {
      feature: 'email',
      contract: { email: { to: 'value', domains: ['example.com'], maxRecipients: 100 } },
      parser: loadParser('email-addresses', 'parseAddressList'),
      input: (size) =>
        joinParts(size, ', ', (index) => `"Customer, ${index}" <customer-${index}@example.com>`),
    },
    {
      feature: 'path (new file)',
      contract: paths,
      parser: ['realpath', resolveNearestPath],
      input: (size) =>
        join(
          root,
          joinParts(size, '/', () => 'draft'),
        ),
    },
    {
      feature: 'path (existing directories)',
      contract: paths,
      parser: ['realpath', (text) => realpathSync.native(text)],
      input(size) {
        const path = join(
          root,
          joinParts(size, '/', () => 'docs'),
        );
        mkdirSync(path, { recursive: true });
        return path;
      },
    },
    {
      feature: 'shell',
      contract: { shell: { arg: 'value', programs: ['git log', 'grep', 'head', 'mkdir', 'date'] } },
      parser: ['unbash', createShellParser()],
      input: (size) =>
        joinParts(
          size,
          '\n',
          (index) =>
            `git log --oneline -n ${index} | grep -i "fix" 2>/dev/null | head -5 && mkdir -p "out/$(date +%F)"`,
        ),
    },
    {
      feature: 'secrets',
      contract: { secrets: {} },
      parser: ['findSecrets', findSecrets],
      input: (size) =>
        joinParts(size * 4, ' ', (index) => `Parcel ${index} has not arrived at the depot yet.`),
    },
  ];
}

async function measureCase({
  feature,
  contract,
  parser: [name, parse],
  input,
}: Case): Promise<Row[]> {
  const monitor = new GateMonitor(
    {
      agentProfile: { agentId: 'bench', allowedTools: ['tool'] },
      enabledChecks: ['privilege', 'contracts'],
      tools: { tool: { contract } },
    },
    { plugins: [contractsPlugin()] },
  );
  const state = createAgentState('bench');
  const operations: Record<string, Operation> = {};
  for (const size of SIZES) {
    // Arguments arrive from JSON, as flat strings.
    const value = JSON.parse(JSON.stringify(input(size))) as string;
    const action = { toolName: 'tool', toolArgs: { value } };
    const { reason } = await monitor.validateAction(action, state);
    if (reason) throw new Error(`${feature} refused its input: ${reason}`);
    operations[`contract ${size}`] = () => monitor.validateAction(action, state);
    operations[`parser ${size}`] = () => parse(value);
  }
  const times = await compareTimings(operations, { rounds: 31, batchMs: 4, warmUpMs: 400 });
  const getTime = (subject: string, size: number): number => times[`${subject} ${size}`] ?? NaN;
  const createRow = (size: number): Row => ({
    feature: `The ${feature} contract on ${input(size).length} characters`,
    interface: 'validateAction',
    value: getTime('contract', size),
  });
  return [
    ...SIZES.map((size) => ({
      ...createRow(size),
      baseline: { name, value: getTime('parser', size) },
      limit: { atMost: 2 },
    })),
    {
      ...createRow(10),
      growth: getTime('contract', 100) / getTime('contract', 10),
      limit: { atMost: 15, of: 'growth' },
    },
  ];
}

/** Each contract against its parser alone, and how its cost grows. */
export default async function runBenchmark(): Promise<Row[]> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'gate-bench-')));
  try {
    const rows: Row[] = [];
    for (const benchmarkCase of createCases(root)) rows.push(...(await measureCase(benchmarkCase)));
    return rows;
  } finally {
    rmSync(root, { recursive: true });
  }
}
