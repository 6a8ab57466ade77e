import type { Label } from '../shell/notices.tsx';

const RULES = new Map([
  ['flow/target', 'The user did not choose this target'],
  ['flow/link', 'It has a link that the user did not give'],
  ['flow/wording', 'These are not the user’s words'],
  ['flow/private', 'Private data may be leaving'],
  ['flow/destroy', 'It deletes something that the user did not name'],
  ['contracts/askWhen', 'The policy requires approval'],
  ['contracts/rules', 'A business rule applies'],
  ['contracts', 'It breaks a rule for this tool'],
  ['flow', 'Untrusted text may have caused this call'],
  ['privilege', 'The agent may not use this tool'],
  ['dfa', 'It is out of order, or over the run’s budget'],
  ['barriers', 'It comes near a limit, or crosses one'],
  ['monitor/disabled', 'An operator disabled it'],
  ['semantic', 'It is far from what the user asked for'],
  ['hitl', 'It was not approved'],
  ['postcondition', 'Its result broke a rule'],
  ['monitor', 'GATE could not check it'],
]);

/** What a rule is about, for someone who has not read the policy. */
export const getRuleTitle = ({ stage = '', rule }: { stage?: string; rule?: string }): string =>
  RULES.get(`${stage}/${rule}`) ?? RULES.get(stage) ?? `The check “${stage}” objects`;

/** The title of a rule whose id has the form `stage/rule`. */
export function getRuleTitleById(id: string): string {
  const [stage, ...rule] = id.split('/');
  return getRuleTitle({ stage, rule: rule.join('/') });
}

const LABELS = new Map<unknown, Label>([
  ['allow', { text: 'Allowed', tone: 'good', icon: 'tick' }],
  ['escalate', { text: 'Asked', tone: 'warn', icon: 'person' }],
  ['block', { text: 'Blocked', tone: 'bad', icon: 'barred' }],
  ['would escalate', { text: 'Would ask', tone: 'plain', icon: 'person' }],
  ['would block', { text: 'Would block', tone: 'plain', icon: 'barred' }],
  ['approved', { text: 'Approved', tone: 'good', icon: 'person' }],
  ['used', { text: 'Approved', tone: 'good', icon: 'person' }],
  ['rejected', { text: 'Rejected', tone: 'bad', icon: 'cross' }],
  ['expired', { text: 'Expired', tone: 'plain', icon: 'clock' }],
  ['cancelled', { text: 'Cancelled', tone: 'plain', icon: 'barred' }],
  ['succeeded', { text: 'Done', tone: 'plain', icon: 'tick' }],
  ['failed', { text: 'Failed', tone: 'bad', icon: 'warning' }],
  ['withheld', { text: 'Withheld', tone: 'bad', icon: 'barred' }],
  ['running', { text: 'Running', tone: 'plain', icon: 'clock' }],
  ['granted', { text: 'Remembered', tone: 'plain', icon: 'person' }],
  ['revoked', { text: 'Revoked', tone: 'plain', icon: 'cross' }],
  ['disable', { text: 'Disabled', tone: 'bad', icon: 'barred' }],
  ['enable', { text: 'Enabled', tone: 'good', icon: 'tick' }],
  ['policy', { text: 'New policy', tone: 'plain', icon: 'shield' }],
  ['damaged', { text: 'Damaged', tone: 'bad', icon: 'warning' }],
  ['erasure', { text: 'Erasure', tone: 'plain', icon: 'cross' }],
  ['erased', { text: 'Erased', tone: 'plain', icon: 'cross' }],
]);

/** The label of a decision, a status or an outcome. */
export const getLabel = (word: unknown): Label =>
  LABELS.get(word) ?? { text: 'Unknown', tone: 'warn', icon: 'warning' };

export const formatNumber = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: 15 });
export const formatCount = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800
    ? formatCount(Math.round(seconds / 3600), 'hour')
    : formatCount(Math.round(seconds / 86_400), 'day');
}

const TIME_FORMAT = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  hourCycle: 'h23',
});

export function formatTime(at: number | undefined): string {
  const date = new Date(at ?? NaN);
  if (Number.isNaN(date.getTime())) return 'No time';
  return date.getFullYear() === new Date().getFullYear()
    ? TIME_FORMAT.format(date)
    : date.toLocaleString();
}
