import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compareTimings, type Row, type Suite } from '../harness/index.ts';
import { GATE, runNode } from './cli/built-gate.ts';

const SIZES = [100, 1000] as const;
const VERBS = ['get', 'send', 'update', 'delete'];

const createToolList = (size: number): object[] =>
  Array.from({ length: size }, (_, index) => ({
    name: `${VERBS[index % VERBS.length]}_thing_${index}`,
    description: 'Acts on one thing.',
    parameters: { properties: { id: { type: 'string' }, note: { type: 'string' } } },
  }));

const runBenchmark: Suite = async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'gate-bench-'));
  const runGate = (...args: string[]): string => runNode([GATE, ...args], { cwd });
  const commands = {
    init: (size: number) => runGate('init', '--tools', `${size}.json`),
    check: (size: number) =>
      runGate('check', `${size}.yaml`, '--tools', `${size}.json`, '--strict'),
  };
  try {
    writeFileSync(join(cwd, 'empty.js'), '');
    assert.match(runGate('--help'), /approvals/);
    const start = await compareTimings({
      empty: () => runNode(['empty.js'], { cwd }),
      help: () => runGate('--help'),
    });
    const baseline = { name: 'an empty Node process', value: start.empty };
    const rows: Row[] = [
      {
        feature: 'Start',
        interface: 'gate --help',
        value: start.help,
        baseline,
        limit: { atMost: 2 },
      },
    ];
    for (const size of SIZES) {
      writeFileSync(join(cwd, `${size}.json`), JSON.stringify(createToolList(size)));
      writeFileSync(join(cwd, `${size}.yaml`), commands.init(size));
    }
    for (const [name, run] of Object.entries(commands)) {
      const { small, large } = await compareTimings(
        { small: () => run(SIZES[0]), large: () => run(SIZES[1]) },
        { rounds: 5 },
      );
      rows.push({
        feature: `A policy for ${SIZES[0]} tools`,
        interface: `gate ${name}`,
        value: small,
        baseline,
        growth: large / small,
        limit: { of: 'growth', atMost: 10 },
      });
    }
    return rows;
  } finally {
    rmSync(cwd, { recursive: true });
  }
};

export default runBenchmark;
