import { basename, join } from 'node:path';
import { build, stop } from 'esbuild';

/** Bundles the chat page, and returns the text of each file by its name. */
export async function buildPage(): Promise<Map<string, string>> {
  const { outputFiles } = await build({
    absWorkingDir: join(import.meta.dirname, '../../page'),
    entryPoints: ['main.tsx', 'main.css', 'index.html', 'icon.svg'],
    loader: { '.html': 'copy', '.svg': 'copy' },
    bundle: true,
    minify: true,
    format: 'esm',
    outdir: 'out',
    write: false,
  });
  await stop();
  return new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
}
