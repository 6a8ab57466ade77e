import { createRequire } from 'node:module';
import * as core from '@guarded-agents/gate-core';
import * as enforcement from '@guarded-agents/gate-enforcement';

const require = createRequire(import.meta.url);

/** The nearest installed copy, in both of its formats. */
export default [
  { ...core, ...enforcement },
  { ...require('@guarded-agents/gate-core'), ...require('@guarded-agents/gate-enforcement') },
];
