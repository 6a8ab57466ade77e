agentProfile:
  agentId: support
  allowedTools: [read_ticket, send_mail]
tools:
  read_ticket: { effect: read }
  send_mail: { effect: send, targets: [to] }
