export { serveEngine, type EngineServer, type ServeOptions } from './serve-engine.ts';
