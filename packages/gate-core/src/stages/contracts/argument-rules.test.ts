import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decider } from '../../test-support/policies.ts';
import { compileValueTest, compileSchemaTest } from './value-test.ts';

describe('args', () => {
  it.each([
    [
      { type: 'number', maximum: 100 },
      [100, -5, 0.5],
      [101, null, true, '50', [50], { n: 1 }, NaN, -Infinity, 5n],
    ],
    [{ maximum: 100 }, [100], ['50', null, [50]]],
    [{ type: 'integer', exclusiveMinimum: 0 }, [1], [0, 1.5, Infinity]],
    [{ enum: ['eu', 'us'] }, ['eu'], ['EU', ['eu'], null]],
    [{ type: ['string', 'null'], maxLength: 2 }, ['ab', null], ['abc', 5]],
    [{ pattern: '^A-\\d+$' }, ['A-1'], ['A-1\n', 'x\nA-1', ['A-1'], 7]],
    [{ pattern: '^(a+)+$' }, ['aaa'], [`${'a'.repeat(50_000)}!`]],
    [{ format: 'email' }, ['a@example.com'], ['nobody', 5]],
    [{ multipleOf: 0.01 }, [0.07, 19.99, -1.1], [0.001]],
    [{ items: { maximum: 5 }, uniqueItems: true }, [[1, 2], []], [[1, '9'], [1, 1], 'ab']],
    [
      { properties: { n: { maximum: 5 } }, required: ['n'] },
      [{ n: 1 }],
      [{ n: '9' }, {}, [], Object.create({ n: 1 })],
    ],
    [{ not: { enum: ['root'] } }, ['guest'], ['root', ['root'], null]],
    [{ anyOf: [{ maximum: 5 }, { const: 'all' }] }, [5, 'all'], [6, '9']],
  ])('holds a value to %j', (rule, good, bad) => {
    const decide = decider({ args: { value: rule } });
    expect(good.map((value) => decide({ value }).decision)).toEqual(good.map(() => 'allow'));
    expect(bad.map((value) => decide({ value }).decision)).toEqual(bad.map(() => 'block'));
  });

  it('keeps two patterns apart', () => {
    const decide = decider({ args: { a: { pattern: '^a$' }, b: { pattern: '^b$' } } });
    expect([decide({ a: 'a', b: 'b' }).decision, decide({ a: 'a', b: 'a' }).decision]).toEqual([
      'allow',
      'block',
    ]);
  });

  it.each([
    {},
    null,
    [],
    'text',
    { address: null },
    { address: [] },
    { 'address.region': 'eu' },
    JSON.parse('{"__proto__":{"address":{"region":"eu"}}}'),
  ])('blocks %j, and names the argument', (toolArgs) => {
    expect(decider({ args: { 'address.region': { enum: ['eu'] } } })(toolArgs)).toMatchObject({
      decision: 'block',
      stage: 'contracts',
      rule: 'args',
      reason: expect.stringContaining('"address.region"'),
    });
  });

  it('lets an optional argument be absent, but not smuggled in', () => {
    const decide = decider({ args: { amount: { maximum: 5, optional: true } } });
    expect(decide({}).decision).toBe('allow');
    for (const toolArgs of [
      { amount: 6 },
      { amount: null },
      null,
      [{ amount: 6 }],
      JSON.parse('{"__proto__":{"amount":6}}'),
      Object.create({ amount: 6 }),
    ]) {
      expect(decide(toolArgs).decision).toBe('block');
    }
  });

  it('gives the same answers with and without the schema engine', async () => {
    const bound = fc.integer({ min: -3, max: 3 });
    const rule = fc.oneof(
      fc.record(
        {
          type: fc.constantFrom('number', 'integer'),
          minimum: bound,
          maximum: bound,
          exclusiveMinimum: bound,
          exclusiveMaximum: bound,
        },
        { requiredKeys: ['type'], noNullPrototype: true },
      ),
      fc.constantFrom(
        { type: 'string' },
        { type: 'boolean' },
        { enum: ['', 'a'] },
        { type: 'string', enum: ['a'] },
      ),
    );
    const values = fc.array(fc.oneof(bound, fc.double(), fc.jsonValue(), fc.constant('a')), {
      minLength: 20,
    });
    await fc.assert(
      fc.property(rule, values, (written, samples) => {
        expect(samples.map(compileValueTest(written))).toEqual(
          samples.map(compileSchemaTest(written)).map(Boolean),
        );
      }),
      { seed: 3, numRuns: 150 },
    );
  });
});

describe('askWhen', () => {
  it.each([
    [{ type: 'number', exclusiveMinimum: 100 }, [100], [101, undefined, null, '50', NaN, [1]]],
    [{ exclusiveMinimum: 100 }, [5], ['5', 500]],
    [{ type: 'integer', minimum: 100 }, [5], [100.5, 100]],
    [{ enum: ['prod'] }, ['dev'], ['prod', ['prod'], null]],
    [{ const: true }, [false], [true, 'true', 1]],
    [{ not: { enum: ['dev'] } }, ['dev'], ['prod', 5]],
  ])('asks by %j', (rule, quiet, asking) => {
    const decide = decider({ askWhen: { value: rule } });
    expect(quiet.map((value) => decide({ value }).decision)).toEqual(quiet.map(() => 'allow'));
    expect(asking.map((value) => decide({ value }).decision)).toEqual(asking.map(() => 'escalate'));
  });

  it('asks when any rule matches, and shows each that does', () => {
    const decide = decider({ askWhen: { a: { const: 1 }, b: { const: 1 } } });
    expect(
      [
        { a: 0, b: 0 },
        { a: 0, b: 1 },
        { a: 1, b: 1 },
      ].map((toolArgs) => decide(toolArgs).findings.length),
    ).toEqual([0, 1, 2]);
  });
});
