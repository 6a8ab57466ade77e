import type { JSX } from 'preact';
import type { NameList } from '../../src/api.ts';
import { appendQuery, type Query } from '../data/call-api.ts';
import { useData } from '../data/use-data.ts';
import { NameField, readForm } from '../shell/name-field.tsx';
import type { Route } from '../shell/route.ts';
import { toPrintable } from '../text/text.tsx';

const MINUTE_MS = 60_000;

const SELECTS: Record<string, { label: string; options: Record<string, string> }> = {
  type: {
    label: 'Record type',
    options: {
      decision: 'Decisions',
      answer: 'Answers',
      outcome: 'Outcomes',
      grant: 'Grants',
      disable: 'Disabled',
      enable: 'Enabled',
      policy: 'Policy changes',
      erasure: 'Erasures',
      unreadable: 'Unreadable',
    },
  },
  enforced: {
    label: 'Decision',
    options: { allow: 'Allowed', escalate: 'Asked', block: 'Blocked' },
  },
  effect: {
    label: 'The rule’s effect',
    options: {
      asked: 'Asked',
      blocked: 'Blocked',
      overridden: 'Overridden by a block',
      wouldAsk: 'Would ask',
      wouldBlock: 'Would block',
      cleared: 'Cleared by the judge',
      answered: 'Its request was resolved',
    },
  },
  outcome: {
    label: 'Outcome',
    options: {
      succeeded: 'Succeeded',
      failed: 'Failed',
      withheld: 'Withheld',
      unknown: 'Unknown',
      approved: 'Approved',
      approvedByGrant: 'Approved by a grant',
      rejected: 'Rejected',
      expired: 'Expired',
      cancelled: 'Cancelled',
    },
  },
};

/** The value of a `datetime-local` field for the minute that contains `at`. */
function formatLocalMinute(at: number): string | undefined {
  const local = new Date(at - new Date(at).getTimezoneOffset() * MINUTE_MS);
  return Number.isNaN(local.getTime()) ? undefined : local.toISOString().slice(0, 16);
}

interface Props {
  readonly tenant: string;
  readonly query: Route['query'];
  readonly onSearch: (query: Query) => void;
}

/** Times are in the URL as milliseconds since the epoch, so a link means the same in any zone. */
export function SearchForm({ tenant, query, onSearch }: Props): JSX.Element {
  const names = useData<NameList>(appendQuery('records/names', { tenant })).data;
  const [shownFrom, shownTo] = [Number(query.since), Number(query.until) - 1].map(
    formatLocalMinute,
  );

  function submitSearch(event: Event): void {
    event.preventDefault();
    const { from, to, ...fields } = readForm(event.currentTarget as HTMLFormElement);
    // An unchanged time keeps its exact value. "To" includes the whole of its minute.
    onSearch({
      ...fields,
      since: from === shownFrom ? query.since : from && Date.parse(from),
      until: to === shownTo ? query.until : to && Date.parse(to) + MINUTE_MS,
    });
  }
  return (
    <form class="filters" role="search" onSubmit={submitSearch}>
      <NameField label="Agent" name="agent" value={query.agent} options={names?.agents} />
      <NameField label="Tool" name="tool" value={query.tool} options={names?.tools} />
      <NameField label="User" name="user" value={query.user} />
      <NameField
        label="Approver"
        name="approver"
        value={query.approver}
        options={names?.approvers}
      />
      <NameField label="Rule" name="rule" value={query.rule} options={names?.rules} />
      <NameField label="Record number" name="record" value={query.record} />
      {Object.entries(SELECTS).map(([name, { label, options }]) => {
        const current = query[name];
        const all = { ...(current && { [current]: toPrintable(current) }), ...options };
        return (
          <label key={name}>
            {label}
            <select name={name}>
              <option value="">Any</option>
              {Object.entries(all).map(([value, text]) => (
                <option key={value} value={value} selected={value === current}>
                  {text}
                </option>
              ))}
            </select>
          </label>
        );
      })}
      <label class="time">
        From <input name="from" type="datetime-local" defaultValue={shownFrom} />
      </label>
      <label class="time">
        To <input name="to" type="datetime-local" defaultValue={shownTo} />
      </label>
      <button class="button primary">Search</button>
    </form>
  );
}
