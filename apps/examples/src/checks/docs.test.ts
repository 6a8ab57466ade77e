import { existsSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { loadPolicy } from '@guarded-agents/gate-enforcement';
import { slug } from 'github-slugger';
import { marked } from 'marked';
import { expect, onTestFinished, test } from 'vitest';
import { listExcerpts } from './excerpts.ts';
import { plugins } from './policy-plugins.ts';

const root = join(import.meta.dirname, '../../../..');
const findFiles = (...patterns) =>
  globSync(patterns, { cwd: root, exclude: ['**/node_modules', '**/dist', '**/checks'] });
const readSource = (path) => readFileSync(join(root, path), 'utf8');

const pages = findFiles('*.md', 'docs/**/*.md', '{packages,apps,examples}/*/README.md');
const excerpts = findFiles('{apps/examples/src,examples}/**/*.ts')
  .map(readSource)
  .flatMap(listExcerpts);

function listTokens(page, ...types) {
  const tokens = [];
  void marked.walkTokens(marked.lexer(readSource(page)), (token) => void tokens.push(token));
  return tokens.filter((token) => types.includes(token.type));
}

const listCodeBlocks = (page, language) =>
  listTokens(page, 'code')
    .filter((block) => language.test(block.lang ?? ''))
    .map((block) => block.text.trim());

/** The excerpt that shares most lines with a block, so that a failure shows what differs. */
function findNearestExcerpt(block) {
  if (excerpts.includes(block)) return block;
  const lines = new Set(block.split('\n'));
  const getDistance = (excerpt) => lines.symmetricDifference(new Set(excerpt.split('\n'))).size;
  return excerpts.toSorted((a, b) => getDistance(a) - getDistance(b))[0];
}

function isValidLink(page, href) {
  const [file, heading] = decodeURI(href).split('#');
  const target = file ? join(dirname(page), file) : page;
  if (!existsSync(join(root, target))) return false;
  if (!heading || !target.endsWith('.md')) return true;
  return listTokens(target, 'heading').some(({ text }) => slug(text) === heading);
}

test.each(pages)('%s quotes examples, shows valid policies and has no dead link', async (page) => {
  for (const block of listCodeBlocks(page, /^(ts|typescript)\b/)) {
    expect.soft(block, 'This block equals no example or region').toBe(findNearestExcerpt(block));
  }

  const links = listTokens(page, 'link', 'image').map(({ href }) => href);
  expect.soft(links.filter((href) => !URL.canParse(href) && !isValidLink(page, href))).toEqual([]);

  const directory = mkdtempSync(join(tmpdir(), 'gate-docs-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const block of listCodeBlocks(page, /^yaml policy\b/)) {
    writeFileSync(join(directory, 'policy.yaml'), block);
    await loadPolicy(join(directory, 'policy.yaml'), { plugins });
  }
});
