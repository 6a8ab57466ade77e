/**
 * `body` is JSON text, which can represent any string. Keys are encoded by `encodeKey`. Times are
 * in milliseconds. `encryption/encrypt-store.ts` lists the tables whose `body` a data key encrypts.
 */
export interface Tables {
  /** One row. */
  gate_head: Head;
  /** `body` is the hashed text. `ciphertext` is the whole record under the user key `key_id`. */
  gate_records: RecordColumns & {
    seq: number;
    previous: string;
    hash: string;
    body: string;
    key_id: string | null;
    ciphertext: string | null;
  };
  /** Committed records that are not chained yet. `user_id` is empty for a record without a user. */
  gate_pending_records: {
    id: number;
    tenant_id: string;
    user_id: string;
    increments: string;
    body: string;
  };
  /** `body` is the key in hex, and `last_seq` the newest record that it encrypts. */
  gate_user_keys: {
    id: string;
    tenant_id: string;
    user_id: string;
    last_seq: number;
    body: string;
  };
  gate_checkpoints: { seq: number; digest: string; body: string };
  gate_activity: {
    tenant_id: string;
    series: string;
    hour: number;
    digest: string;
    labels: string;
    count: number;
  };
  /** `holder` is the store that renews the lease. It is empty for a fixed lease. */
  gate_open_calls: { id: string; holder: string; lease_expires_at: number; body: string };
  /** Each open store's latest batch. `results` has one item for each write, separated by commas. */
  gate_commits: { id: string; sequence: number; written_at: number; results: string };
  gate_requests: Owned &
    Versioned & {
      /** Of its first write in `gate_request_changes`. */
      position: number;
      call_key: string;
      status: string;
      created_at: number;
      expires_at: number;
      updated_at: number;
    };
  /** `body` has the fields that a write can change. */
  gate_request_changes: { position: number; request_id: string; written_at: number; body: string };
  gate_runs: Owned &
    Versioned & {
      /** The id as JSON text. */
      name: string;
      agent_id: string;
      status: string;
      conversation_id: string | null;
      claimed_until: number;
      updated_at: number;
    };
  /** The requests that a run waits or waited for. They are kept as long as it is. */
  gate_run_requests: { run_id: string; request_id: string };
  gate_documents: Versioned & {
    tenant_id: string | null;
    user_id: string | null;
    namespace: string;
    key: string;
    expires_at: number | null;
  };
  /** `total` is of all amounts ever added, in decimal digits. */
  gate_counters: Owned & {
    id: string;
    total: string;
    window_ms: number | null;
    used_at: number;
    empty_at: number | null;
    body: string;
  };
  /** A window's sum is the counter's `total`, less `total_before` of the first mark inside it. */
  gate_counter_marks: { counter_id: string; at: number; total_before: string; expires_at: number };
  /** A conversation that was deleted keeps its `length` for a while, with no owner and no body. */
  gate_conversations: {
    id: string;
    tenant_id: string | null;
    user_id: string | null;
    length: number;
    /** The smallest `knownLength` that a read can extend. Earlier states include deleted facts. */
    base_length: number;
    used_at: number;
    /** Null once the conversation is deleted. */
    body: string | null;
  };
  /** `name` is the stage as JSON text, and `size` how many characters it has ever added. */
  gate_stages: { conversation_id: string; stage: string; name: string; size: number };
  /** `start` is how many characters the stage had added before. */
  gate_facts: {
    conversation_id: string;
    stage: string;
    start: number;
    position: number;
    body: string;
  };
}

export interface Head {
  version: number;
  seq: number;
  hash: string;
  pruned_through: number;
  request_position: number;
  retention_ms: number;
  swept_at: number;
  /** Empty unless the store is encrypted. */
  data_key_id: string;
  /** When the last row from before the data key was encrypted. */
  encrypted_at: number | null;
}

export interface RecordColumns extends Owned {
  at: number;
  type: string | null;
  tool_name: string | null;
  decision: string | null;
  run_id: string | null;
}

export interface Owned {
  tenant_id: string;
  user_id: string | null;
}

export interface Versioned {
  id: string;
  revision: number;
  body: string;
}
