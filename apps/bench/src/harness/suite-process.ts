// Runs one suite and sends its rows to the parent, so that suites share no heap and no JIT state.
import type { Suite, SuiteOptions } from './row.ts';

const [url = '', options = '{}'] = process.argv.slice(2);
const { default: suite } = (await import(url)) as { default: Suite };
const rows = await suite(JSON.parse(options) as SuiteOptions);
process.send?.(rows, () => process.disconnect?.());
