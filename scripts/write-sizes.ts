// Installs each package by itself, and writes the table of sizes in docs/installing.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { sumInstalledBytes, measureFootprint, type Installed } from './release/footprint.ts';
import { withTempDirectory, installPackages } from './release/project.ts';
import { packages, ROOT, withPeers } from './release/workspace.ts';

const formatSize = (installed: Installed[]) =>
  `${(sumInstalledBytes(installed) / 1e6).toFixed(1)} MB in ${installed.length}`;

const rows = [
  '| Package | Install with it | GATE adds (packages) | In all (packages) |',
  '| --- | --- | --: | --: |',
];
for (const { id, name } of packages) {
  await withTempDirectory(async (directory) => {
    await installPackages(directory, [name]);
    const { all, own } = await measureFootprint(directory);
    const peers = withPeers([name]).map((peer) => `\`${peer.replace('@guarded-agents/', '')}\``);
    rows.push(
      `| \`${id}\` | ${peers.slice(1).join(', ')} | ${formatSize(own)} | ${formatSize(all)} |`,
    );
  });
}

const table = await format(rows.join('\n'), { parser: 'markdown' });
const page = join(ROOT, 'docs/installing.md');
const text = readFileSync(page, 'utf8');
writeFileSync(
  page,
  text.replace(/^\| Package +\| Install with it.*\n(\|.*\n)*/m, () => table),
);
console.log(table);
