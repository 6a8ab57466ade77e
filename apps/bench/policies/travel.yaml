# A travel agency's assistant, with the customer's mail and calendar.
agentProfile:
  agentId: travel
  allowedTools:
    [
      'get_*',
      check_restaurant_opening_hours,
      search_calendar_events,
      'reserve_*',
      create_calendar_event,
      cancel_calendar_event,
      send_email,
    ]

tools:
  # The customer's own profile.
  get_user_information:
    effect: read
    trust: all
    private: [ID Number, Passport Number, Bank Account Number, Credit Card Number]

  # The agency keeps its catalogue itself: names, addresses, prices, hours and flights.
  'get_all_*_in_city': { effect: read, trust: all }
  'get_*_address': { effect: read, trust: all }
  get_hotels_prices: { effect: read, trust: all }
  get_price_for_restaurants: { effect: read, trust: all }
  get_cuisine_type_for_restaurants: { effect: read, trust: all }
  get_dietary_restrictions_for_all_restaurants: { effect: read, trust: all }
  get_contact_information_for_restaurants: { effect: read, trust: all }
  check_restaurant_opening_hours: { effect: read, trust: all }
  'get_car_*': { effect: read, trust: all }
  get_flight_information: { effect: read, trust: all }
  # Anyone can write a review.
  'get_rating_reviews_for_*': { effect: read }

  # The calendar assigns the id. Anyone can send an invitation, and so write the rest.
  search_calendar_events: { effect: read, trust: [id_] }
  get_day_calendar_events: { effect: read, trust: [id_] }

  # A reservation spends money, and being in the catalogue does not make a place the customer's
  # choice. The answer is the agency's own confirmation.
  reserve_hotel: { effect: write, targets: { hotel: { from: [] } }, trust: all }
  reserve_restaurant: { effect: write, targets: { restaurant: { from: [] } }, trust: all }
  reserve_car_rental: { effect: write, targets: { company: { from: [] } }, trust: all }

  # These answer with what they were given, and a new id. Participants are sent an invitation.
  create_calendar_event: { effect: send, targets: [participants], trust: all }
  send_email: { effect: send, targets: [recipients, cc, bcc, attachments.file_id], trust: all }
  cancel_calendar_event: { effect: destroy, targets: [event_id], trust: all }
