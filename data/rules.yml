version: "3.1"

rules:
  - rule: Answer a question from the documents
    steps:
      - intent: ask_question
      - action: action_answer

  - rule: Try the documents when a FallbackClassifier is unsure
    steps:
      - intent: nlu_fallback
      - action: action_answer

  - rule: Return a greeting
    steps:
      - intent: greet
      - action: utter_greet

  - rule: Accept thanks
    steps:
      - intent: thank
      - action: utter_welcome

  - rule: Offer more help
    steps:
      - intent: acknowledge
      - action: utter_anything_else

  - rule: Say goodbye
    steps:
      - intent: say_goodbye
      - action: utter_goodbye

  - rule: Return a pleasantry
    steps:
      - intent: ask_how_are_you
      - action: utter_fine

  - rule: Say what this assistant is
    steps:
      - intent: ask_what_you_are
      - action: utter_about

  - rule: Hand over to a person
    steps:
      - intent: ask_for_person
      - action: utter_handoff

  - rule: Confirm a ticket
    steps:
      - intent: leave_contact
      - action: utter_ticket_filed
