export function loadAjv(): typeof import('ajv/dist/2020.js').Ajv2020;
export function loadFormats(): Record<string, import('ajv').Format>;
export function loadLevenshtein(): typeof import('fastest-levenshtein');
export function loadRe2(): typeof import('re2js').RE2JS;
export function loadCel(): typeof import('@marcbachmann/cel-js', {
  with: { 'resolution-mode': 'import' },
});
