import { readdirSync, statSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { evaluateRow, type EvaluatedRow } from './harness/row.ts';
import { runSuite } from './harness/run-suite.ts';
import { formatTable } from './harness/table.ts';

const directory = new URL('suites/', import.meta.url);
const suites = readdirSync(directory).flatMap((file) => /^([\w-]+)\.ts$/.exec(file)?.[1] ?? []);
// The soak takes longer than all the others, so it runs only by name.
const defaultSuites = suites.filter((name) => name !== 'soak');

function resolveDirectory(option: string | undefined): string | undefined {
  const path = option && resolve(process.env.INIT_CWD ?? '.', option);
  if (path && !statSync(path).isDirectory()) throw new Error(`${path} is not a directory.`);
  return path;
}

function parseRecordCount(option: string | undefined): number | undefined {
  if (option !== undefined && !/^[1-9]\d*0000$/.test(option))
    throw new Error(`--records takes a multiple of 10000; received "${option}".`);
  return option === undefined ? undefined : Number(option);
}

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        json: { type: 'boolean' },
        traces: { type: 'string' },
        coding: { type: 'string' },
        records: { type: 'string' },
      },
    });
    const unknown = positionals.find((name) => !suites.includes(name));
    if (unknown !== undefined) throw new Error(`There is no suite "${unknown}".`);
    return {
      names: positionals.length > 0 ? positionals : defaultSuites,
      json: values.json,
      suiteOptions: {
        traces: resolveDirectory(values.traces),
        coding: resolveDirectory(values.coding),
        records: parseRecordCount(values.records),
      },
    };
  } catch (error) {
    console.error((error as Error).message);
    console.error(
      'Usage: npm run bench -- [SUITE...] [--json] [--traces DIR] [--coding DIR] [--records N]',
    );
    console.error(`Suites: ${suites.join(', ')}`);
    process.exit(2);
  }
}

const { names, json, suiteOptions } = readArguments();
const rows: EvaluatedRow[] = [];
const failed: string[] = [];
for (const name of names) {
  console.error(`Running ${name}`);
  const result = await runSuite(new URL(`${name}.ts`, directory), suiteOptions);
  if (result) rows.push(...result.map((row) => evaluateRow(name, row)));
  else failed.push(name);
}

const machine = `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}`;
console.log(
  json ? JSON.stringify({ machine, rows, failed }, null, 2) : `${formatTable(rows)}\n\n${machine}`,
);
if (failed.length > 0) console.error(`These suites failed: ${failed.join(', ')}`);
if (failed.length > 0 || rows.some((row) => row.withinLimit === false)) process.exitCode = 1;
