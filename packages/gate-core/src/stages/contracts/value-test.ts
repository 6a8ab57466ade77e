import { loadAjv, loadFormats } from '#engines';
import type { Ajv2020 } from 'ajv/dist/2020.js';
import { compilePattern, type ValueRule } from '../../policy/value-rule.ts';
import { toUnits } from '../../values/decimal.ts';
import { computeFingerprint } from '../../values/fingerprint.ts';
import { createLazy } from '../../values/lazy.ts';

export type ValueTest = (value: unknown) => boolean;

/** A test of one value, with no coercion. The commonest rules need no schema engine. */
export function compileValueTest(rule: ValueRule): ValueTest {
  const { type, title: _title, description: _description, ...constraints } = rule;
  const hasOnlyKeywords = (...keywords: string[]): boolean =>
    Object.keys(constraints).every((key) => keywords.includes(key));
  const types = [type ?? []].flat().join();

  if (hasOnlyKeywords() && types === '') return () => true;
  if (hasOnlyKeywords() && (types === 'string' || types === 'boolean'))
    return (value) => typeof value === types;
  if (hasOnlyKeywords('minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum')) {
    if (types === 'number' || types === 'integer')
      return compileRangeTest(rule, types === 'integer');
  }
  if (
    hasOnlyKeywords('enum') &&
    (types === '' || types === 'string') &&
    rule.enum?.every((item) => typeof item === 'string')
  ) {
    const values = new Set<unknown>(rule.enum);
    return (value) => values.has(value);
  }
  return compileSchemaTest(rule);
}

function compileRangeTest(rule: ValueRule, integer: boolean): ValueTest {
  const {
    minimum = -Infinity,
    maximum = Infinity,
    exclusiveMinimum = -Infinity,
    exclusiveMaximum = Infinity,
  } = rule;
  return (value) =>
    typeof value === 'number' &&
    value >= minimum &&
    value <= maximum &&
    value > exclusiveMinimum &&
    value < exclusiveMaximum &&
    (!integer || Number.isInteger(value));
}

const getEngine = createLazy(createEngine);

export function compileSchemaTest(rule: ValueRule): ValueTest {
  const engine = getEngine();
  const test = engine.compile(rule);
  engine.removeSchema(rule);
  return test;
}

function createEngine(): Ajv2020 {
  const regExp = Object.assign(
    // Ajv tells patterns apart by their text.
    (source: string) => Object.assign(compilePattern(source), { toString: () => source }),
    { code: 're2js' },
  );
  const Ajv = loadAjv();
  const formats = loadFormats();
  return (
    new Ajv({
      strict: false,
      strictNumbers: true,
      ownProperties: true,
      meta: false,
      validateSchema: false,
      formats,
      code: { regExp },
    })
      // Ajv's own versions take quadratic time, and reject 0.07 as a multiple of 0.01.
      .removeKeyword('uniqueItems')
      .addKeyword({
        keyword: 'uniqueItems',
        type: 'array',
        validate: (unique: boolean, items: unknown[]) =>
          !unique || new Set(items.map(computeFingerprint)).size === items.length,
      })
      .removeKeyword('multipleOf')
      .addKeyword({
        keyword: 'multipleOf',
        type: 'number',
        validate: (step: number, value: number) => toUnits(Math.abs(value)) % toUnits(step) === 0n,
      }) as Ajv2020
  );
}
