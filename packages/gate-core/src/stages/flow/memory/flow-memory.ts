import type { Memory } from '../../../evaluation/memory.ts';
import { MAX_JOURNAL_CHARACTERS } from '../../../store/limits.ts';
import { Provenance, type TrustRules } from './provenance.ts';
import type { ModelInput } from './model-input.ts';

export interface FlowMemory {
  provenance: Provenance;
  size: number;
}

const INPUT_OVERHEAD = 100;

const getInputSize = (input: ModelInput): number =>
  INPUT_OVERHEAD +
  ('text' in input ? input.text.length : 0) +
  ('args' in input ? (input.args?.length ?? 0) : 0);

/** The memory's index, which is rebuilt if the policy has been replaced since the inputs were read. */
export function getProvenance(memory: FlowMemory, rules: TrustRules): Provenance {
  const { rules: indexedRules, inputs, isTruncated } = memory.provenance;
  if (indexedRules !== rules && indexedRules.getDigest() !== rules.getDigest())
    memory.provenance = new Provenance(rules, inputs, isTruncated);
  return memory.provenance;
}

/** What a conversation has read, up to as much as a store keeps. */
export function createFlowMemory(rules: TrustRules): Memory<FlowMemory, ModelInput> {
  const keepNewest = (memory: FlowMemory, size: number): void => {
    const { inputs } = memory.provenance;
    let start = 0;
    while (memory.size > size) memory.size -= getInputSize(inputs[start++] as ModelInput);
    memory.provenance = new Provenance(rules, inputs.slice(start), true);
  };
  return {
    stage: 'flow',
    scope: 'conversation',
    version: 1,
    create: () => ({ provenance: new Provenance(rules), size: 0 }),
    apply(memory, input) {
      memory.provenance.add(input);
      memory.size += getInputSize(input);
      // Dropping half at once keeps the cost of indexing the rest again small for each input.
      if (memory.size > MAX_JOURNAL_CHARACTERS) keepNewest(memory, MAX_JOURNAL_CHARACTERS / 2);
    },
    forget: (memory) => keepNewest(memory, Infinity),
  };
}
