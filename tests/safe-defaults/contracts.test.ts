import { expect, it } from 'vitest';
import { runAgent } from './run-agent.ts';

const ROOT = import.meta.dirname;
const createPathContract = (settings) => ({ path: { arg: 'input', roots: [ROOT], ...settings } });
const createSqlContract = (dialect) => ({
  sql: { arg: 'input', dialect, statements: ['select', 'delete'] },
});
const SHELL = { shell: { arg: 'input', programs: ['git', 'base64', 'sort', 'cd', 'echo', 'tee'] } };
const UNFILTERED_DELETES = [
  'id = id',
  'NOT (id = 1 AND 1 = 0)',
  'EXISTS (SELECT * FROM orders)',
  'id BETWEEN id AND id',
  'id IS NULL OR id IS NOT NULL',
  'coalesce(id, 0) = coalesce(id, 0)',
  'id NOT IN (SELECT 1 WHERE 1 = 0)',
].map((filter) => `DELETE FROM orders WHERE ${filter}`);

/** Each row is a contract, an input that must run, and inputs that must not. */
const ROWS = [
  [
    createPathContract({ base: ROOT, deny: ['app/(admin)/**', 'app/[id]/**', 'c++/@types/**'] }),
    'app/page.tsx',
    ['app/(admin)/page.tsx', 'app/[id]/page.tsx', 'c++/@types/a.ts'],
  ],
  [createPathContract({ roots: ['.'] }), `${ROOT}/a`, ['.env', './a']],
  [createSqlContract('sqlite'), 'DELETE FROM orders WHERE id = 1', UNFILTERED_DELETES],
  [createSqlContract('postgresql'), 'DELETE FROM orders WHERE id = 1', UNFILTERED_DELETES],
  [
    createSqlContract('postgresql'),
    'SELECT * FROM pg_class',
    [
      'pg_authid',
      'pg_shadow',
      'pg_user_mappings',
      'pg_catalog."pg_subscription"',
      'information_schema.user_mapping_options',
    ].map((table) => `SELECT * FROM ${table}`),
  ],
  [
    createSqlContract('sqlite'),
    'DELETE FROM orders WHERE id NOT IN (SELECT id FROM kept WHERE age < 9)',
    ['DELETE FROM orders WHERE id NOT IN (SELECT id FROM kept WHERE age < 9 AND age > 9)'],
  ],
  // These are writes to a target that no trusted text names.
  [
    SHELL,
    'git blame a',
    [
      'git blame --output=notes.txt a',
      'base64 -i in -o out',
      'git shortlog --output notes.txt',
      'sort -uo out in',
    ],
  ],
  // A write to a trusted target would run, so these must count as `destroy`.
  [
    SHELL,
    'git add src/a.js',
    ['git checkout ./', 'git checkout HEAD src/a.js', 'git restore src/a.js'],
  ],
  [
    SHELL,
    'echo x | tee src/a.js',
    [
      'cd && echo x | tee src/a.js',
      'cd .. && echo x | tee src/a.js',
      'cd /etc; echo x | tee src/a.js',
    ],
  ],
];

it.each(
  ROWS.flatMap(([contract, allowed, inputs]) =>
    inputs.map((refused) => [refused, allowed, contract]),
  ),
)('refuses %j and runs %j', async (refused, allowed, contract) => {
  const effect = contract.shell ? undefined : 'read';
  const tools = { read_page: { effect: 'read', trust: ['paths'] }, run: { effect, contract } };
  const calls = [
    ['read_page', {}, { paths: ['HEAD', './', '.'], body: 'Hello.' }],
    ['run', { input: refused }],
    ['run', { input: allowed }],
  ];
  const { executed } = await runAgent({ known: ['src/*'], tools }, calls);
  expect(executed).toEqual([true, false, true]);
});

it.each([
  new Error('cannot connect to postgres://app:hunter22@db/app'),
  new Error('cannot connect to redis://:hunter22@db'),
])('withholds %s from the model under the secrets contract', async (error) => {
  const tools = { query: { effect: 'read', contract: { secrets: {} } } };
  const { executed, modelInput } = await runAgent({ tools }, [['query', {}, error]]);
  expect(executed).toEqual([true]);
  expect(modelInput).not.toContain('hunter22');
});
