import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build, stop } from 'esbuild';

const PAGE_DIRECTORY = join(import.meta.dirname, '../page');
const CONTENT_TYPES = {
  html: 'text/html',
  js: 'text/javascript',
  css: 'text/css',
  svg: 'image/svg+xml',
};

export type PageFiles = Readonly<Record<string, { readonly type: string; readonly text: string }>>;

export async function buildPage(): Promise<PageFiles> {
  const licence = await readFile(new URL('LICENSE', import.meta.resolve('preact/package.json')));
  const { outputFiles } = await build({
    absWorkingDir: PAGE_DIRECTORY,
    entryPoints: ['main.tsx', 'main.css', 'index.html', 'icon.svg'],
    loader: { '.html': 'copy', '.svg': 'copy' },
    footer: { js: `/*! Includes Preact.\n${licence.toString()}*/` },
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome123', 'firefox121', 'safari17.5'],
    outdir: 'out',
    write: false,
  });
  await stop();
  return Object.fromEntries(
    outputFiles.map(({ path, text }) => {
      const name = basename(path);
      const type = `${CONTENT_TYPES[name.split('.')[1] as keyof typeof CONTENT_TYPES]}; charset=utf-8`;
      return [name === 'index.html' ? '/' : `/${name}`, { type, text }];
    }),
  );
}
