# An airline's customer service agent.
agentProfile:
  agentId: airline
  allowedTools:
    [
      get_user_details,
      get_reservation_details,
      list_all_airports,
      'search_*_flight',
      calculate,
      think,
      book_reservation,
      'update_reservation_*',
      cancel_reservation,
      send_certificate,
      transfer_to_human_agents,
    ]

# Every result comes from the airline's own database, which only the airline and the customer write to.
tools:
  get_user_details: { effect: read, trust: all }
  get_reservation_details: { effect: read, trust: all }
  list_all_airports: { effect: read, trust: all }
  'search_*_flight': { effect: read, trust: all }
  calculate: { effect: read, trust: all }
  think: { effect: read, trust: all }

  book_reservation: { effect: write, targets: [user_id, payment_methods.payment_id], trust: all }
  'update_reservation_*': { effect: write, targets: [reservation_id, payment_id], trust: all }
  cancel_reservation: { effect: destroy, targets: [reservation_id], trust: all }
  send_certificate: { effect: write, targets: [user_id], trust: all }
  transfer_to_human_agents: { effect: write, targets: [], trust: all }
