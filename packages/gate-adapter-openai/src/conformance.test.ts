import { testAdapter } from '@guarded-agents/gate-enforcement/testing';
import { describe, it } from 'vitest';
import { driver } from './test-support/driver.ts';

testAdapter(driver, { describe, it });
