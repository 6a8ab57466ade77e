import type { Suite } from '../harness/index.ts';
import { aiSdk } from './runs/ai-sdk.ts';
import { measureOverhead } from './runs/overhead.ts';

export default (() => measureOverhead(aiSdk)) satisfies Suite;
