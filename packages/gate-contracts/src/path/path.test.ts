import * as fc from 'fast-check';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { SEEDED } from '../test-support/fragments.ts';
import { createEvaluator } from '../test-support/evaluator.ts';

const top = realpathSync(mkdtempSync(join(tmpdir(), 'gate-path-')));
const root = join(top, 'root');
afterAll(() => rmSync(top, { recursive: true }));

for (const directory of ['root/docs/deep', 'root/.git', 'root-other', 'outside/inner'])
  mkdirSync(join(top, directory), { recursive: true });
for (const file of ['root/docs/a.txt', 'root/.env', 'outside/a.txt'])
  writeFileSync(join(top, file), '');
for (const [link, target] of Object.entries({
  'root/out': '../outside/inner',
  'root/in': 'docs/deep',
  'root/dangling': '../outside/new.txt',
  'root/settings': '.env',
  'root/named.pem': 'docs/a.txt',
  'root/loop': 'loop',
  alias: 'root',
}))
  symlinkSync(target, join(top, link));

const deny = [
  '.env*',
  '.git',
  '*.pem',
  'docs/private/',
  'café',
  `${root}/fixed`,
  `${top}/alias/keys/*.key`,
];
const evaluateCall = createEvaluator({ path: { arg: 'path', roots: [root], base: root, deny } });

it.each([
  '.',
  'docs/a.txt',
  './docs//a.txt',
  'docs/../docs/new/deeper/b.txt',
  'in/b.txt',
  'notes..txt',
  '..notes',
  'My Files/größe (1) 100%.txt',
  '.gitignore',
  'keys/a.pub',
  'private/a.txt',
  `${root}/docs/`,
  `${top}/alias/docs/a.txt`,
])('passes %s', async (path) => {
  expect(await evaluateCall({ path })).toMatchObject({ outcome: 'allow' });
});

it.each([
  ['..', 'root'],
  ['../outside/a.txt', 'root'],
  ['../root-other/a.txt', 'root'],
  [`${top}/outside/a.txt`, 'root'],
  ['out/new.txt', 'root'],
  ['out/../a.txt', 'root'],
  ['in/../../outside/a.txt', 'root'],
  ['missing/../out/new.txt', 'root'],
  ['dangling', 'root'],
  ['.env', 'denied'],
  ['docs/.ENV.local', 'denied'],
  ['settings', 'denied'],
  ['named.pem', 'denied'],
  ['.git/hooks/new', 'denied'],
  ['.hidden/key.pem', 'denied'],
  ['docs/private', 'denied'],
  ['in/../private/a/b', 'denied'],
  ['cafe\u0301/menu', 'denied'],
  ['fixed/a', 'denied'],
  ['keys/a.key', 'denied'],
  ['a/'.repeat(200), 'size'],
  ['', 'syntax'],
  ['loop', 'syntax'],
  ['~/a.txt', 'syntax'],
  [`file://${top}/outside/a.txt`, 'syntax'],
  ['docs/a.txt\0.png', 'syntax'],
  ['a\nb/.env', 'syntax'],
  [['docs/a.txt', '../outside'], 'root'],
])('refuses %j', async (path, rule) => {
  expect((await evaluateCall({ path })).outcome).toBe(`path.${rule}`);
});

// Other systems allow no such name.
it.runIf(process.platform === 'linux')(
  'refuses a link through a name that is not UTF-8',
  async () => {
    symlinkSync('../outside', Buffer.concat([Buffer.from(`${root}/`), Buffer.of(0xff)]));
    symlinkSync(Buffer.from('\xff/../new', 'latin1'), `${root}/odd`);
    expect((await evaluateCall({ path: 'odd' })).outcome).toBe('path.syntax');
  },
);

it('checks each argument, under a root that is a link', async () => {
  const move = createEvaluator({ path: { arg: ['from', 'to'], roots: [join(top, 'alias')] } });
  const from = join(root, 'docs/a.txt');
  expect((await move({ from, to: join(top, 'alias/b.txt') })).outcome).toBe('allow');
  expect((await move({ from, to: join(top, 'b.txt') })).reason).toMatch(/"to".*b\.txt.*outside/);
});

it('refuses a relative path unless base is set', async () => {
  const evaluate = createEvaluator({ path: { arg: 'path', roots: ['.'] } });
  expect((await evaluate({ path: '.env' })).outcome).toBe('path.relative');
  expect((await evaluate({ path: resolve('.env') })).outcome).toBe('allow');
});

it.each([
  ['app/(admin)/**', 'app/(admin)/page.tsx', 'app/admin/page.tsx'],
  ['app/(admin)/*.{ts,tsx}', 'app/(admin)/page.tsx', 'app/(admin)/page.css'],
  ['app/[...slug]/*.{ts,tsx}', 'app/[...slug]/page.ts', 'app/other/page.ts'],
  ['app/[[...slug]]', 'app/[[...slug]]/page.ts', 'app/other/page.ts'],
  ['{{name}}/*.[ch]', '{{name}}/main.c', 'name/main.o'],
  ['{a,b}.txt', '{a,b}.txt', 'c.txt'],
  ['* (1).pdf', 'scan (1).pdf', 'scan 1.pdf'],
  ['c++/a|b/$id^"x"', 'c++/a|b/$id^"x"', 'c/a'],
  ['*.@(pem|key)', 'a.key', 'a.pub'],
  [String.raw`\(old\)`, '(old)/a', 'old/a'],
  [`${top}/alias/(keys)/*`, '(keys)/a', 'keys/a'],
])('with the glob %s, denies %s and allows %s', async (glob, denied, allowed) => {
  const evaluate = createEvaluator({
    path: { arg: 'path', roots: [root], base: root, deny: [glob] },
  });
  expect((await evaluate({ path: denied })).outcome).toBe('path.denied');
  expect((await evaluate({ path: allowed })).outcome).toBe('allow');
});

it('never fails, and allows nothing that the system finds outside', async () => {
  const part = fc.constantFrom(
    ...'.. .. . docs deep in out a.txt root outside alias new loop settings'.split(' '),
    '',
  );
  let found = 0;
  const property = fc.property(fc.array(part, { maxLength: 6 }), async (parts) => {
    const path = ['.', ...parts].join('/');
    const { outcome } = await evaluateCall({ path });

    if (outcome !== 'allow') {
      expect(outcome).toMatch(/^path\./);
      return;
    }
    for (const opened of [`${root}/${path}`, resolve(root, path)].filter(existsSync)) {
      found++;
      const realPath = realpathSync.native(opened);
      expect(`${realPath}/`.startsWith(`${root}/`) && !realPath.endsWith('.env')).toBe(true);
    }
  });
  await fc.assert(property, SEEDED);
  expect(found).toBeGreaterThan(100);
});

it.each([
  ['.env.example', 'allow'],
  ['docs/.env.example', 'allow'],
  ['.env.local', 'path.denied'],
  ['.env.example/key', 'path.denied'],
  ['private/.env.example', 'path.denied'],
  ['vendor/.env.example', 'path.denied'],
])(
  'applies an exception only to the globs before it in its list, for %s',
  async (path, expected) => {
    const deny = ['.env*', '!.env.example', 'private'];
    const evaluate = createEvaluator({
      path: { arg: 'path', roots: [root], base: root, deny, readOnly: ['vendor'] },
    });
    expect((await evaluate({ path })).outcome).toBe(expected);
  },
);

it('rejects an exception that follows no glob', () => {
  expect(() => createEvaluator({ path: { arg: 'path', roots: [root], deny: ['!a'] } })).toThrow(
    /must follow/,
  );
});

it('escalates the violation of each argument under onViolation', async () => {
  const evaluate = createEvaluator({
    path: { arg: ['from', 'to'], roots: [root], onViolation: 'escalate' },
  });
  expect((await evaluate({ from: '/a', to: '/b' })).findings).toMatchObject([
    { decision: 'escalate', argument: 'from' },
    { decision: 'escalate', argument: 'to' },
  ]);
  expect((await evaluate({ from: '/a' })).decision).toBe('block');
});

it('denies the new target of a symbolic link in an absolute glob', async () => {
  const link = join(root, 'current');
  symlinkSync('docs', link);
  const settings = { arg: 'path', roots: [root], base: root, deny: [`${link}/**`] };
  const evaluatePath = createEvaluator({ path: settings });
  expect(await evaluatePath({ path: 'next/key' })).toMatchObject({ outcome: 'allow' });
  rmSync(link);
  mkdirSync(join(root, 'next'));
  symlinkSync('next', link);
  expect(await evaluatePath({ path: 'next/key' })).not.toMatchObject({ outcome: 'allow' });
});
