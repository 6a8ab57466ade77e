import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';

it.each([
  ['packages/gate-core/src/index.ts', '24.9.0'],
  ['packages/gate-core/src/index.ts', '26.0.0'],
  ['packages/gate-cli/src/gate.ts', '24.9.0'],
])('%s refuses to start on Node %s', (entry, version) => {
  const preload = `Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--conditions=gate-source', '--import', `data:text/javascript,${preload}`, entry],
    { encoding: 'utf8' },
  );
  expect(status).toBeGreaterThan(0);
  expect(stderr).toContain(`requires Node.js 26.1 or later; received ${version}.`);
});
