import { GateMonitor } from '@guarded-agents/gate-core';
import { expect, it } from 'vitest';
import { qualifyToolName, splitPrefixedToolName } from './tool-identity.ts';

it('replaces a slash in either part of a qualified name', () => {
  expect(qualifyToolName('a/b', 'files/read')).toBe('a_b/files_read');
});

it.each([
  ['files_read', { serverName: 'files', toolName: 'read' }],
  ['files__read', { serverName: 'files', toolName: '_read' }],
  ['mcp__files_read', { serverName: 'files', toolName: 'read' }],
  ['files_public_read', { serverName: 'files_public', toolName: 'read' }],
  ['web__files_read', { serverName: 'web', toolName: '_files_read' }],
  ['profiles_read', undefined],
])('splits %s into %j', (name, expected) => {
  const allowedTools = ['files/*', 'files_public/*', 'web/*'];
  const { policy } = new GateMonitor({ agentProfile: { agentId: 'support', allowedTools } });
  expect(splitPrefixedToolName(name, policy)).toEqual(expected);
});
