import { expect, test } from 'vitest';
import { listExcerpts } from './excerpts.ts';

test('regions nest, join by name, and lose their markers and indentation', () => {
  const source = [
    '// #region a',
    'one;',
    '// #endregion',
    '{',
    '  // #region a',
    '  two;',
    '  // #region b',
    '  three;',
    '  // #endregion',
    '  // #endregion',
    '}',
  ].join('\n');
  expect(listExcerpts(source)).toEqual([
    'one;\n{\n  two;\n  three;\n}',
    'one;\n\ntwo;\nthree;',
    'three;',
  ]);
});
