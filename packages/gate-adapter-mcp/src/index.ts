export {
  AdapterError,
  ConfigError,
  GateTimeoutError,
  loadPolicy,
  ToolExecutionBlocked,
} from '@guarded-agents/gate-enforcement';

export { serveHttp, type HttpEndpoint, type HttpOptions } from './http/serve-http.ts';
export { McpProxy } from './mcp-proxy.ts';
export { signIn, signOut, type OAuthServer, type SignInOptions } from './oauth/sign-in.ts';
export type { ProxyOptions } from './proxy-options.ts';
export { describeTools } from './servers/describe-tools.ts';
export { loadServers } from './servers/server-file.ts';
export type {
  CommandServer,
  HttpServer,
  ServerList,
  Servers,
  ServerSpec,
  TransportServer,
} from './servers/server-spec.ts';
