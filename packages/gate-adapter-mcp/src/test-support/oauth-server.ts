import { hash, randomUUID } from 'node:crypto';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { startLoopbackServer } from './loopback-server.ts';

/** An MCP server and its OAuth provider on loopback. The provider checks PKCE and rotates refresh tokens. */
export async function startOAuthServer() {
  const provider = {
    url: '',
    callCount: 0,
    refreshCount: 0,
    registrationCount: 0,
    accessToken: undefined,
    refreshToken: undefined,
    isFailing: false,
  };
  const authorizations = new Map();
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'remote', version: '1' });
    server.registerTool('read', {}, () => ({
      content: [{ type: 'text', text: `call ${++provider.callCount}` }],
    }));
    return server;
  });

  function issueTokens(form) {
    const authorization = authorizations.get(form.get('code'));
    authorizations.delete(form.get('code'));
    const isRefresh = form.get('grant_type') === 'refresh_token';
    const isValid = isRefresh
      ? form.get('refresh_token') === provider.refreshToken
      : authorization?.get('code_challenge') ===
        hash('sha256', form.get('code_verifier'), 'base64url');
    if (isRefresh) provider.refreshCount++;
    if (!isValid || form.get('resource') !== provider.url)
      return Response.json({ error: 'invalid_grant' }, { status: 400 });
    Object.assign(provider, { accessToken: randomUUID(), refreshToken: randomUUID() });
    return Response.json({
      token_type: 'Bearer',
      access_token: provider.accessToken,
      refresh_token: provider.refreshToken,
    });
  }

  async function handleRequest(request) {
    const { origin, pathname, searchParams } = new URL(request.url);
    switch (pathname) {
      case '/resource-metadata':
        return Response.json({ resource: provider.url, authorization_servers: [origin] });
      case '/.well-known/oauth-authorization-server':
        return Response.json({
          issuer: origin,
          authorization_endpoint: `${origin}/authorize`,
          token_endpoint: `${origin}/token`,
          registration_endpoint: `${origin}/register`,
          response_types_supported: ['code'],
          code_challenge_methods_supported: ['S256'],
        });
      case '/register':
        return Response.json({
          ...(await request.json()),
          client_id: `client-${++provider.registrationCount}`,
        });
      case '/authorize': {
        const code = randomUUID();
        authorizations.set(code, searchParams);
        const query = new URLSearchParams({ code, state: searchParams.get('state'), iss: origin });
        return Response.redirect(`${searchParams.get('redirect_uri')}?${query.toString()}`);
      }
      case '/token':
        return issueTokens(new URLSearchParams(await request.text()));
    }
    const authorization = request.headers.get('authorization');
    if (provider.isFailing) return new Response(`Failed for ${authorization}`, { status: 500 });
    if (authorization === `Bearer ${provider.accessToken}`) return handler.fetch(request);
    const challenge = `Bearer resource_metadata="${origin}/resource-metadata", scope="notes"`;
    return new Response(null, { status: 401, headers: { 'www-authenticate': challenge } });
  }

  provider.url = await startLoopbackServer(handleRequest);
  return provider;
}
