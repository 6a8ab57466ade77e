// Most policies need none of these, so they load on first use. A plain `require` is the one form
// that is lazy, synchronous and visible to bundlers, from both the ESM and the CJS build.
exports.loadAjv = () => require('ajv/dist/2020.js').Ajv2020;
exports.loadFormats = () => require('ajv-formats/dist/formats.js').fullFormats;
exports.loadLevenshtein = () => require('fastest-levenshtein');
exports.loadRe2 = () => require('re2js').RE2JS;
exports.loadCel = () => require('@marcbachmann/cel-js');
