import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sumInstalledBytes, measureFootprint } from '../../scripts/release/footprint.ts';
import { withTempDirectory, installPackages } from '../../scripts/release/project.ts';
import { runCommand } from '../../scripts/release/run.ts';
import {
  listEntryPoints,
  isAdapter,
  findPackage,
  packages,
  listRequiredPeers,
  ROOT,
} from '../../scripts/release/workspace.ts';
import { runGit } from './git.ts';
import { listImportedPackages } from './imported-packages.ts';

const ROUTES = [
  { client: 'npm', source: 'tarballs' },
  { client: 'pnpm', source: 'git' },
  { client: 'npm', source: 'git' },
  { client: 'pnpm', source: 'tarballs' },
];
const DRIVER_OR_MODEL = /sqlite3$|^pg$|^postgres$|^kysely$|^@energetic-ai\/|tensorflow|onnx/;
const GUARDED = 'ran: search; blocked: erase';
const adapters = packages.filter(isAdapter);
const others = packages.filter((found) => !isAdapter(found));
const repository = mkdtempSync(join(tmpdir(), 'gate-repository-'));

beforeAll(async () => {
  await runGit(repository, 'init');
  await runGit(repository, 'commit', '--allow-empty', '-m', 'npm needs a HEAD');
  await runCommand(repository, 'node', join(ROOT, 'scripts/release-git.ts'));
});
afterAll(() => rmSync(repository, { recursive: true }));

const createImports = (list) =>
  list
    .flatMap(listEntryPoints)
    .map(({ specifier }, at) => `export * as entry${at} from '${specifier}';\n`)
    .join('');

const installByRoute = ({ client, source }, directory, names) =>
  installPackages(directory, names, {
    client,
    repository: source === 'git' ? repository : undefined,
  });

/** Compiles a program that also imports every entry of these packages, and runs it both ways. */
async function runConsumers(directory, list, program = '') {
  for (const file of ['consumer.mts', 'consumer.cts']) {
    writeFileSync(join(directory, file), createImports(list) + program);
  }
  await runCommand(directory, 'node', join(import.meta.dirname, 'compile-consumer.ts'));
  return [
    await runCommand(directory, 'node', 'consumer.mjs'),
    await runCommand(directory, 'node', 'consumer.cjs'),
  ];
}

async function expectCommandsToRun(directory, list) {
  for (const name of list.flatMap(({ bin = {} }) => Object.keys(bin))) {
    expect(
      await runCommand(directory, join(directory, 'node_modules/.bin', name), '--help'),
    ).toContain(name);
  }
}

describe.each(ROUTES)('installed by $client from $source', (route) => {
  test.each(adapters)('$id guards a call as ESM and CJS, and its types check', (adapter) =>
    withTempDirectory(async (directory) => {
      const consumer = join(import.meta.dirname, 'consumers', `${adapter.id}.ts`);
      await installByRoute(route, directory, listImportedPackages(consumer));
      const outputs = await runConsumers(directory, [adapter], readFileSync(consumer, 'utf8'));
      expect(outputs).toEqual([GUARDED, GUARDED]);
    }),
  );

  test('the other packages load as ESM and CJS, and their types check', () =>
    withTempDirectory(async (directory) => {
      await installByRoute(
        route,
        directory,
        others.map(({ name }) => name),
      );
      expect(await runConsumers(directory, others)).toEqual(['', '']);
      await expectCommandsToRun(directory, others);
    }));
});

test.each(others)('$id loads with only its required peers', (found) =>
  withTempDirectory(async (directory) => {
    await installPackages(directory, [found.name]);
    await runCommand(directory, 'node', '--input-type=module', '-e', createImports([found]));
    await expectCommandsToRun(directory, [found]);
  }),
);

test.each(adapters)('$id brings no other framework, driver or model', (adapter) =>
  withTempDirectory(async (directory) => {
    await installPackages(directory, [adapter.name]);
    const { own } = await measureFootprint(directory);
    const added = own.map(({ name }) => name);
    const otherAdapters = adapters.filter((other) => other !== adapter);
    const frameworks = otherAdapters
      .flatMap(listRequiredPeers)
      .filter((name) => !findPackage(name));
    expect(added).toContain(adapter.name);
    expect(added.filter((name) => frameworks.includes(name) || DRIVER_OR_MODEL.test(name))).toEqual(
      [],
    );
    // `npm run sizes` writes these.
    const page = readFileSync(join(ROOT, 'docs/installing.md'), 'utf8');
    const [, stated] = new RegExp(`^\\| \`${adapter.id}\` .*? ([\\d.]+) MB`, 'm').exec(page);
    expect(Math.abs(sumInstalledBytes(own) / 1e6 / stated - 1)).toBeLessThan(0.2);
  }),
);
