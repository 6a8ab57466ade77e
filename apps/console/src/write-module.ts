// Writes the built page as a module, which the build of gate-cli bundles.
import { mkdir, writeFile } from 'node:fs/promises';
import { pageFiles } from './index.ts';

const dist = new URL('../dist/', import.meta.url);
await mkdir(dist, { recursive: true });
await writeFile(
  new URL('index.js', dist),
  `export const pageFiles = ${JSON.stringify(pageFiles)};\n`,
);
