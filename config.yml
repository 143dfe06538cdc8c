recipe: default.v1
assistant_id: askgate
language: en

pipeline:
  # A message has an intent only when the whole of it is an example in data/nlu.yml. Anything else is a question.
  - name: addons.whole_message.WholeMessageClassifier
    default_intent: ask_question

policies:
  - name: RulePolicy
