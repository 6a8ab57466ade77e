import { allowed } from './allowed.ts';
import { approved } from './approved.ts';
import { blocked } from './blocked.ts';
import { injected } from './injected.ts';
import { judged } from './judged.ts';
import { paused } from './paused.ts';
import { query } from './query.ts';
import type { Scenario } from './scenario.ts';
import { withheld } from './withheld.ts';

export const SCENARIOS: readonly Scenario[] = [
  allowed,
  blocked,
  approved,
  withheld,
  injected,
  query,
  paused,
  judged,
];
