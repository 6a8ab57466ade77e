import type { Suite } from '../harness/index.ts';
import { openai } from './runs/openai.ts';
import { measureOverhead } from './runs/overhead.ts';

export default (() => measureOverhead(openai)) satisfies Suite;
