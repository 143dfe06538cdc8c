"""Your own custom actions. Each `Action` class under actions/ is loaded when askgate starts.

To try this one, list `action_tell_time` under `actions:` in domain.yml, and give it an intent and a rule in data/.
"""

from datetime import datetime
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.executor import CollectingDispatcher


class ActionTellTime(Action):
    def name(self) -> str:
        return "action_tell_time"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        dispatcher.utter_message(text=f"It is {datetime.now():%H:%M} here.")
        return []
