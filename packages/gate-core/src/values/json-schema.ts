import { loadAjv, loadFormats } from '#engines';
import { isPlainObject } from './json.ts';

/**
 * Validates `value` against a tool's JSON Schema, with no coercion and no defaults.
 *
 * @param schema - A JSON Schema. Its `$schema` is not loaded.
 * @param value - The tool's arguments.
 * @throws TypeError naming the first mismatch, or Ajv's error if `schema` cannot be compiled.
 */
export function assertMatchesSchema(schema: object, value: unknown): void {
  const Ajv = loadAjv();
  const ajv = new Ajv({
    strict: false,
    meta: false,
    validateSchema: false,
    ownProperties: true,
    unicodeRegExp: false,
    logger: false,
    formats: loadFormats(),
  });
  // With `$async`, the validator would return a promise, which is truthy.
  const validate = ajv.compile({
    ...JSON.parse(JSON.stringify(schema), convertTuple),
    $async: false,
  });
  if (!validate(value))
    throw new TypeError(ajv.errorsText(validate.errors, { dataVar: 'toolArgs' }));
}

/** Before draft 2020-12, a tuple was a list under `items`. */
function convertTuple(_key: string, node: unknown): unknown {
  if (!isPlainObject(node) || !Array.isArray(node.items)) return node;
  return { ...node, prefixItems: node.items, items: node.additionalItems };
}
