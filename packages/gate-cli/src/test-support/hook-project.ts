import { onTestFinished } from 'vitest';
import { createProject } from './run-gate.ts';

export const POLICY = {
  agentProfile: { agentId: 'coder', allowedTools: ['read', 'mail/send'] },
  tools: { read: { effect: 'read' }, 'mail/send': { effect: 'send', targets: ['to'] } },
};
export const READ = {
  tool_name: 'view_image',
  tool_input: { path: 'notes.png' },
  tool_use_id: 'call-1',
};
export const SEND = {
  tool_name: 'mcp__mail__send',
  tool_input: { to: 'eve@outside.test' },
  tool_use_id: 'call-2',
};

/** A project with a policy, whose daemons are stopped when the test ends. */
export function createHookProject(files = {}, env = {}) {
  const project = createProject({ 'policy.yaml': POLICY, ...files }, env);
  onTestFinished(async () => {
    await project.gate('hook', 'stop');
  });
  const runHook = async (client, event, ...args) => {
    const { child, done } = project.start('hook', client, '--policy', 'policy.yaml', ...args);
    const common = { session_id: 'session-1', cwd: project.directory };
    child.stdin.end(typeof event === 'string' ? event : JSON.stringify({ ...common, ...event }));
    const { status, stdout } = await done;
    return { status, output: stdout ? JSON.parse(stdout) : undefined };
  };
  return { ...project, runHook };
}
