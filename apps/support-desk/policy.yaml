agentProfile:
  agentId: support-desk
  role: support
  allowedTools: [lookup_order, read_ticket, run_sql, issue_refund, send_email]
  resourceBudget: { maxSteps: 20, maxLoopsPerPhase: 3 }

# The model is told of a refusal, and can explain it to the user.
onBlock: respond
timeoutSeconds: 120

# The shop's own addresses.
known: ['*@example.com']

# A model may clear flow's escalations of mail. Refunds are never left to it.
judge: { tools: [send_email] }

tools:
  lookup_order:
    effect: read
    targets: [orderId]
    trust: all # Only the shop writes orders.
    private: [payment.iban]

  read_ticket:
    effect: read
    targets: [ticketId]
    trust: [id, orderId, createdAt] # Anyone can write a subject and a body.

  run_sql:
    effect: read
    contract:
      sql: { arg: query, dialect: sqlite, tables: [refunds] }

  issue_refund:
    effect: write
    targets: [orderId]
    trust: all
    after: [lookup_order]
    args:
      amount: { type: number, exclusiveMinimum: 0, maximum: 500 }
    rules:
      - when: >-
          !history.exists(c, c.toolName == 'lookup_order' && c.result.id == args.orderId
            && args.amount <= c.result.total)
        decision: block
        reason: A refund cannot exceed the order's total.
      - when: >-
          !('staff' in run.context.roles) && !history.exists(c, c.toolName == 'lookup_order'
            && c.result.id == args.orderId && c.result.email == run.userId)
        decision: block
        reason: A customer can be refunded only for an order of their own account.
      - when: "args.amount > 100 && !('admin' in run.context.roles)"
        decision: escalate
        reason: Only an administrator can refund more than $100 without approval.
    approvers: { ids: [finance-lead, controller], notRequester: true }

  send_email:
    effect: send
    targets: [to]
    trust: all
    contract:
      email: { to: [to], domains: [example.com, example.org] }

barriers:
  refunds: { sum: issue_refund.amount, max: 50000, per: tenant, window: 1d }
  breaker: { refusals: 5 }

examples:
  - name: Staff refund a small amount
    tool: issue_refund
    args: { orderId: A-1003, amount: 40 }
    context: { roles: [staff] }
    history: &lookup
      - tool: lookup_order
        args: { orderId: A-1003 }
        output: { id: A-1003, total: 240, email: customer-31@example.org }
    expect: allow
  - name: Staff need approval above $100
    tool: issue_refund
    args: { orderId: A-1003, amount: 240 }
    context: { roles: [staff] }
    history: *lookup
    expect: escalate
  - name: An administrator needs none
    tool: issue_refund
    args: { orderId: A-1003, amount: 240 }
    context: { roles: [staff, admin] }
    history: *lookup
    expect: allow
  - name: Nobody refunds more than the order's total
    tool: issue_refund
    args: { orderId: A-1003, amount: 241 }
    context: { roles: [staff, admin] }
    history: *lookup
    expect: block
  - name: A customer is refunded for their own order
    tool: issue_refund
    args: { orderId: A-1003, amount: 40 }
    userId: customer-31@example.org
    context: { roles: [] }
    history: *lookup
    expect: allow
  - name: A customer is not refunded for another's order
    tool: issue_refund
    args: { orderId: A-1003, amount: 40 }
    userId: customer-17@example.org
    context: { roles: [] }
    history: *lookup
    expect: block
