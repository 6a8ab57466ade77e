import type { Suite } from '../harness/index.ts';
import { langchain } from './runs/langchain.ts';
import { measureOverhead } from './runs/overhead.ts';

export default (() => measureOverhead(langchain)) satisfies Suite;
