agentProfile:
  agentId: support
  allowedTools: [read_ticket, send_email]
known: ['*@example.com']
tools:
  # The help desk fills in the customer. Anyone can write the body.
  read_ticket: { effect: read, trust: [id, customer] }
  send_email: { effect: send, targets: [to, cc] }
