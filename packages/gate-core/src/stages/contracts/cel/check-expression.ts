import { loadCel } from '#engines';
import type { ASTNode } from '@marcbachmann/cel-js';
import { createLazy } from '../../../values/lazy.ts';

const MAX_NODES = 1000;
const JSON_MAP = 'map<string, dyn>';

/** An expression is not valid. `offset` is the index of the error in its source. */
export class InvalidExpressionError extends Error {
  readonly offset: number;

  constructor(message: string, offset = 0) {
    super(message);
    this.offset = offset;
  }
}

/** This environment only checks types, so its operators need no implementation. */
const getEnvironment = createLazy(() => {
  const options = { homogeneousAggregateLiterals: false, limits: { maxAstNodes: MAX_NODES } };
  const environment = new (loadCel().Environment)(options)
    .registerType({
      name: 'Run',
      schema: { tenantId: 'string', userId: 'string', context: JSON_MAP },
    })
    .registerType({ name: 'Call', schema: { toolName: 'string', args: JSON_MAP, result: 'dyn' } })
    .registerVariable('args', JSON_MAP)
    .registerVariable('run', 'Run')
    .registerVariable('history', 'list<Call>')
    .registerVariable('now', 'google.protobuf.Timestamp')
    .registerFunction('matches(string, string): bool', () => false)
    .registerFunction('list.sum(): double', () => 0);
  const mixed = ['+', '-', '*', '/', '%'].flatMap((op) => [`int ${op} double`, `double ${op} int`]);
  for (const signature of [...mixed, 'double % double'])
    environment.registerOperator(`${signature}: double`, () => 0);
  return environment.registerOperator('int == double', () => false);
});

/**
 * Parses a rule's condition, and checks its names and types.
 *
 * @throws InvalidExpressionError if `source` is not valid, or cannot give a boolean.
 */
export function checkExpression(source: string): ASTNode {
  const { error, type } = getEnvironment().check(source);
  if (error) throw new InvalidExpressionError(error.summary ?? error.message, error.range?.start);
  if (type !== 'bool' && type !== 'dyn')
    throw new InvalidExpressionError(`Expected an expression of type bool; received ${type}`);
  return getEnvironment().parse(source).ast;
}
