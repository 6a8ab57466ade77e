export { testAdapter, type TestRunner } from './test-adapter.ts';
export type {
  AgentSetup,
  Driver,
  Feature,
  ModelCall,
  ModelReply,
  ModelRequest,
  TestTool,
  Turn,
  TurnResult,
} from './driver.ts';
