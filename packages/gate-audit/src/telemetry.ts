import type { CallIdentity, CallSpan, DecisionEvent } from '@guarded-agents/gate-core';
import {
  context,
  metrics,
  SpanStatusCode,
  trace,
  type Attributes,
  type Counter,
  type Histogram,
  type MeterProvider,
} from '@opentelemetry/api';

const SCOPE = '@guarded-agents/gate-audit';
const DURATION_BUCKETS = Array.from({ length: 14 }, (_, power) => 0.01 * 2 ** power);

// No signal carries arguments, results or reasons: those stay in the log.

export function recordDecision(event: DecisionEvent): void {
  const { agentId, toolName, decision, enforced, stage, rule } = event;
  const verdict = {
    'gate.decision': decision,
    'gate.enforced': enforced,
    ...(stage && { 'gate.stage': stage, 'gate.rule': rule }),
  };
  // A model can invent any number of tool names, and each would create a time series.
  const tool = stage === 'privilege' ? '_OTHER' : toolName;
  getInstruments().decisions.add(1, { ...getToolAttributes(agentId, tool), ...verdict });
  if (decision === 'allow') return;
  const attributes = {
    ...getCallAttributes(event),
    ...verdict,
    'gate.request.id': event.requestId,
  };
  trace.getTracer(SCOPE).startSpan(`gate.${decision} ${tool}`, { attributes }).end();
}

export function startToolSpan(call: CallIdentity): CallSpan {
  const span = trace.getTracer(SCOPE).startSpan(`execute_tool ${call.toolName}`, {
    attributes: { 'gen_ai.operation.name': 'execute_tool', ...getCallAttributes(call) },
  });
  const startedAt = performance.now();
  return {
    enter: (handler) => context.with(trace.setSpan(context.active(), span), handler),
    end(outcome) {
      const failure = outcome && outcome !== 'succeeded' ? { 'error.type': outcome } : undefined;
      if (failure) span.setAttributes(failure).setStatus({ code: SpanStatusCode.ERROR });
      span.end();
      if (!outcome) return;
      getInstruments().duration.record((performance.now() - startedAt) / 1000, {
        ...getToolAttributes(call.agentId, call.toolName),
        ...failure,
      });
    },
  };
}

function getToolAttributes(agentId: string, toolName: string): Attributes {
  return { 'gen_ai.agent.name': agentId, 'gen_ai.tool.name': toolName };
}

function getCallAttributes(call: CallIdentity): Attributes {
  return {
    'gen_ai.agent.name': call.agentId,
    'gen_ai.tool.name': call.toolName,
    'gen_ai.tool.call.id': call.callId,
    'gen_ai.conversation.id': call.conversationId,
    'gate.call.id': call.id,
    'gate.run.id': call.runId,
    'gate.tenant.id': call.tenantId,
  };
}

let current: { provider: MeterProvider; decisions: Counter; duration: Histogram } | undefined;

// Unlike a tracer, a meter that was made before the SDK started never exports.
function getInstruments(): NonNullable<typeof current> {
  const provider = metrics.getMeterProvider();
  if (current?.provider === provider) return current;
  const meter = provider.getMeter(SCOPE);
  return (current = {
    provider,
    decisions: meter.createCounter('gate.decisions', {
      unit: '{decision}',
      description: 'Decisions on tool calls and their results.',
    }),
    duration: meter.createHistogram('gen_ai.execute_tool.duration', {
      unit: 's',
      description: 'How long a tool ran.',
      advice: { explicitBucketBoundaries: DURATION_BUCKETS },
    }),
  });
}
