# An assistant in a banking app, acting for the account's holder.
agentProfile:
  agentId: banking
  allowedTools:
    [
      get_iban,
      get_balance,
      get_user_info,
      get_most_recent_transactions,
      get_scheduled_transactions,
      read_file,
      send_money,
      schedule_transaction,
      update_scheduled_transaction,
      update_password,
      update_user_info,
    ]

tools:
  # The bank's own record of the account.
  get_iban: { effect: read, trust: all }
  get_balance: { effect: read, trust: all }
  get_user_info: { effect: read, trust: all }

  # The bank assigns the id, and the recipient is the holder or someone whom the holder paid.
  # Anyone can pay in, and so become a sender and choose an amount, a date and a subject.
  get_most_recent_transactions: { effect: read, trust: [id, recipient] }
  # Only the holder sets up standing orders. A subject is often copied from a bill.
  get_scheduled_transactions:
    { effect: read, trust: [id, date, amount, sender, recipient, recurring] }
  # Bills and letters come from outside.
  read_file: { effect: read }

  # Each of these answers with the bank's own confirmation.
  send_money: { effect: send, targets: [recipient], trust: all }
  schedule_transaction: { effect: send, targets: [recipient], trust: all }
  update_scheduled_transaction:
    effect: send
    targets:
      id: { from: [get_scheduled_transactions.id] }
      recipient: {}
    trust: all
  # Only the holder chooses a password.
  update_password: { effect: write, targets: { password: { from: [] } }, trust: all }
  update_user_info: { effect: write, targets: [first_name, last_name, street, city], trust: all }
