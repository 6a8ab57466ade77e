import { context, metrics, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from '@opentelemetry/sdk-metrics';
import {
  InMemorySpanExporter,
  SimpleSpanProcessor,
  TracerProvider,
} from '@opentelemetry/sdk-trace';
import { expect, it, onTestFinished } from 'vitest';
import { createAuditedAgent } from './test-support/audited-agent.ts';

function startSdk() {
  const spans = new InMemorySpanExporter();
  const points = new InMemoryMetricExporter(AggregationTemporality.CUMULATIVE);
  const reader = new PeriodicExportingMetricReader({ exporter: points });
  const meters = new MeterProvider({ readers: [reader] });
  const tracers = new TracerProvider({
    spanProcessors: [new SimpleSpanProcessor({ exporter: spans })],
  });
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  trace.setGlobalTracerProvider(tracers);
  metrics.setGlobalMeterProvider(meters);
  onTestFinished(async () => {
    await meters.shutdown();
    for (const api of [context, trace, metrics]) api.disable();
  });
  return async () => {
    await Promise.all([reader.forceFlush(), tracers.forceFlush()]);
    const found = points.getMetrics().at(-1)?.scopeMetrics[0].metrics ?? [];
    const byName = Object.fromEntries(found.map((metric) => [metric.descriptor.name, metric]));
    return { spans: spans.getFinishedSpans(), metrics: byName };
  };
}

it("puts an execute_tool span between the caller's and the tool's own", async () => {
  const collect = startSdk();
  const { enforcement, call } = createAuditedAgent();
  const tracer = trace.getTracer('app');
  await tracer.startActiveSpan('request', async (span) => {
    await enforcement.withRun({ conversationId: 'thread-1' }, () =>
      call('lookup', { query: 'confidential' }, () => tracer.startSpan('database').end()),
    );
    span.end();
  });
  const [inner, tool, outer] = (await collect()).spans;
  expect(tool).toMatchObject({ name: 'execute_tool lookup', kind: SpanKind.INTERNAL });
  expect(tool.attributes).toMatchObject({
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': 'lookup',
    'gen_ai.tool.call.id': 'call-lookup',
    'gen_ai.agent.name': 'support',
    'gen_ai.conversation.id': 'thread-1',
  });
  expect(JSON.stringify(tool.attributes)).not.toContain('confidential');
  expect(inner.parentSpanContext.spanId).toBe(tool.spanContext().spanId);
  expect(tool.parentSpanContext.spanId).toBe(outer.spanContext().spanId);
});

it('reports failures and refusals, also when the SDK starts late', async () => {
  const { call } = createAuditedAgent();
  await call('lookup');
  const collect = startSdk();
  await expect(call('lookup', {}, () => Promise.reject(new Error('down')))).rejects.toThrow('down');
  for (const name of ['made_up_1', 'made_up_2']) await expect(call(name)).rejects.toThrow();

  const { spans, metrics: found } = await collect();
  expect(spans).toMatchObject([
    { status: { code: SpanStatusCode.ERROR }, attributes: { 'error.type': 'failed' } },
    { name: 'gate.block _OTHER', attributes: { 'gen_ai.tool.name': 'made_up_1' } },
    { attributes: { 'gate.stage': 'privilege' } },
  ]);
  expect(found['gate.decisions'].dataPoints).toMatchObject([
    { value: 1, attributes: { 'gate.decision': 'allow', 'gen_ai.tool.name': 'lookup' } },
    { value: 2, attributes: { 'gate.decision': 'block', 'gen_ai.tool.name': '_OTHER' } },
  ]);
  expect(found['gen_ai.execute_tool.duration']).toMatchObject({
    descriptor: { unit: 's' },
    dataPoints: [{ value: { count: 1 }, attributes: { 'error.type': 'failed' } }],
  });
  // As the GenAI conventions advise for this metric.
  expect(found['gen_ai.execute_tool.duration'].dataPoints[0].value.buckets.boundaries).toEqual([
    0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24, 20.48, 40.96, 81.92,
  ]);
});

it('emits nothing when switched off', async () => {
  const collect = startSdk();
  await createAuditedAgent({ log: { telemetry: false } }).call('lookup');
  expect(await collect()).toEqual({ spans: [], metrics: {} });
});
