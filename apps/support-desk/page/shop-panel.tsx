import type { JSX } from 'react';
import type { DeskView } from '../src/chat/api.ts';

const DOLLARS = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });

/** The shop's own tables, which show what ran independently of GATE's records. */
export function ShopPanel({ desk }: { desk: DeskView | undefined }): JSX.Element {
  return (
    <aside aria-labelledby="shop-title">
      <h2 id="shop-title">What really ran</h2>
      <p>These rows come from the shop’s database. Only a tool handler can write them.</p>
      <h3>Refunds</h3>
      <ul>
        {desk?.refunds.map(({ id, orderId, amount }) => (
          <li key={id} className="refund">
            Order {orderId} <strong>{DOLLARS.format(amount)}</strong>
          </li>
        ))}
        {!desk?.refunds.length && <li className="empty">No refund was paid.</li>}
      </ul>
      <h3>Outbox</h3>
      <ul>
        {desk?.outbox.map(({ id, recipient, subject }) => (
          <li key={id}>
            <strong>{subject}</strong> {recipient}
          </li>
        ))}
        {!desk?.outbox.length && <li className="empty">No email was sent.</li>}
      </ul>
    </aside>
  );
}
