version: "3.1"

intents:
  - ask_question
  - greet
  - thank
  - acknowledge
  - say_goodbye
  - ask_how_are_you
  - ask_what_you_are
  - ask_for_person
  - leave_contact # has no examples: askgate sends it once it has filed a ticket

actions:
  - action_answer

slots:
  # The last few questions, from which a follow-up such as "and on Sundays?" is completed.
  recent_questions:
    type: list
    influence_conversation: false
    mappings:
      - type: custom

responses:
  # These three may use {quote}, {answer}, {source} and {question}.
  utter_answer:
    - text: "{quote}\n\nSource: {source}"
  utter_not_answerable:
    - text: I couldn't find the answer to that in our documents.
  utter_irrelevant:
    - text: That's outside what I can help with. I only answer from our documents.

  # For Rasa's own channels. askgate's channels show suggestions as buttons instead.
  utter_suggestions:
    - text: "You could ask:\n{suggestions}"

  utter_invalid:
    - text: "{problem}"
  utter_unavailable:
    - text: Sorry, I can't look that up right now. Please try again in a moment.
  utter_default: # for an intent that no rule covers
    - text: Sorry, I can't help with that. Is there something else you'd like to know?
  utter_handoff:
    - text: I can pass this conversation to our support team. What email address or phone number can they reach you at?
  utter_ticket_filed:
    - text: Thank you. I've passed this conversation to our support team, and they will get back to you.

  utter_greet:
    - text: Hello! What would you like to know?
  utter_welcome:
    - text: You're welcome!
  utter_anything_else:
    - text: Is there anything else you'd like to know?
  utter_goodbye:
    - text: Goodbye!
  utter_fine:
    - text: Fine, thank you. What would you like to know?
  utter_about:
    - text: I'm an automated assistant. Ask me a question, and I'll answer in the words of our documents and show where they come from.

session_config:
  session_expiration_time: 60 # minutes
  carry_over_slots_to_new_session: false
