"""Every adaptation of Rasa 3.6.21. A script for Rasa's own environment, run in a copy of the project's folder.

`train` writes model.tar.gz. `serve` prints its loopback port, then takes messages there.
"""

import asyncio
import hmac
import importlib
import logging
import os
import sys
from collections import OrderedDict
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakValueDictionary

KEPT_TURNS = 2  # Rasa replays a conversation at each step, so older turns leave only their slots and active form
KEPT_CONVERSATIONS = 10_000
NEED_TENSORFLOW = {
    "rasa.engine.recipes.default_components": "DEFAULT_COMPONENTS",
    "rasa.utils.tensorflow.callback": "RasaTrainingLogger RasaModelCheckpoint",
    "rasa.utils.tensorflow.data_generator": "RasaBatchDataGenerator",
    "rasa.nlu.classifiers.diet_classifier": "DIETClassifier",
    "rasa.nlu.selectors.response_selector": "ResponseSelector",
    "rasa.core.policies.ted_policy": "TEDPolicy",
}
# Importing a component is what lets config.yml name it. These are the ones that need nothing further installed.
COMPONENTS = """
    core.policies.rule_policy core.policies.memoization nlu.tokenizers.whitespace_tokenizer
    nlu.featurizers.sparse_featurizer.count_vectors_featurizer nlu.featurizers.sparse_featurizer.regex_featurizer
    nlu.featurizers.sparse_featurizer.lexical_syntactic_featurizer nlu.classifiers.logistic_regression_classifier
    nlu.classifiers.keyword_intent_classifier nlu.classifiers.fallback_classifier nlu.extractors.crf_entity_extractor
    nlu.extractors.regex_entity_extractor nlu.extractors.entity_synonyms nlu.extractors.duckling_entity_extractor
"""

logging.basicConfig(format="rasa: %(message)s")
logging.captureWarnings(True)
logging.disable(logging.WARNING)  # Rasa and its libraries warn of many deprecations, and reset any gentler filter
os.environ.update(RASA_TELEMETRY_ENABLED="false", RASA_MAX_CACHE_SIZE="0")
sys.path.insert(0, str(Path.cwd()))  # for addons/
for module, names in NEED_TENSORFLOW.items():
    sys.modules[module] = ModuleType(module)
    vars(sys.modules[module]).update({name: type(name, (), {}) for name in names.split()})

import rasa.api
import rasa.core.actions.action as rasa_actions
from aiohttp import web
from jsonschema import Draft202012Validator
from rasa.core.agent import Agent
from rasa.core.channels.channel import CollectingOutputChannel, UserMessage
from rasa.core.tracker_store import TrackerStore
from rasa.nlu.classifiers.regex_message_handler import RegexMessageHandler
from rasa.shared.core import events
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.utils.endpoints import EndpointConfig
from rasa.utils.log_utils import configure_structlog


class BoundedTrackerStore(TrackerStore):
    """Keeps the last turns of the latest conversations, in memory."""

    def __init__(self) -> None:
        super().__init__(None)
        self._events: OrderedDict[str, list[Any]] = OrderedDict()

    async def save(self, tracker: Any) -> None:
        self._events[tracker.sender_id] = self._shorten(list(tracker.events))
        self._events.move_to_end(tracker.sender_id)
        if len(self._events) > KEPT_CONVERSATIONS:
            self._events.popitem(last=False)

    async def retrieve(self, sender_id: str) -> Any:
        kept = self._events.get(sender_id)
        return kept and DialogueStateTracker.from_events(sender_id, kept, self.domain.slots)

    def forget(self, sender_id: str) -> None:
        self._events.pop(sender_id, None)

    def offered_payload(self, sender_id: str, title: str) -> str | None:
        """The payload of the button with this title, if the last reply had one."""
        for event in reversed(self._events.get(sender_id, [])):
            if isinstance(event, events.UserUttered):
                break
            if isinstance(event, events.BotUttered):
                for button in event.data.get("buttons") or []:
                    if button.get("title") == title:
                        return str(button.get("payload", title))
        return None

    def _shorten(self, history: list[Any]) -> list[Any]:
        turns = [index for index, event in enumerate(history) if isinstance(event, events.UserUttered)]
        if len(turns) <= KEPT_TURNS:
            return history
        then = DialogueStateTracker.from_events("", history[: turns[-KEPT_TURNS]], self.domain.slots)
        return [
            events.ActionExecuted("action_session_start"),
            events.SessionStarted(),
            *(events.SlotSet(name, slot.value) for name, slot in then.slots.items() if slot.has_been_set),
            *([events.ActiveLoop(then.active_loop_name)] if then.active_loop_name else []),
            *([events.ConversationPaused()] if then.is_paused() else []),
            events.ActionExecuted("action_listen"),
            *history[turns[-KEPT_TURNS] :],
        ]


class WholeMessages(CollectingOutputChannel):
    """Rasa's collector splits a text at blank lines and drops its metadata."""

    async def send_response(self, recipient_id: str, message: dict[str, Any]) -> None:
        self.messages.append(message)


def patch_rasa(timeout: float) -> None:
    # Rasa builds this validator anew for each action, which takes longer than all the rest of a turn.
    validator = Draft202012Validator(rasa_actions.RemoteAction.action_response_format_spec())
    rasa_actions.RemoteAction._validate_action_result = staticmethod(validator.validate)
    rasa_actions.DEFAULT_REQUEST_TIMEOUT = timeout
    # "/restart" or "/greet" is a command when a button sends it, and plain text when a user types it.
    unpack = RegexMessageHandler.process
    RegexMessageHandler.process = lambda self, messages, domain=None: (
        unpack(self, messages, domain) if messages[0].get("metadata")["button"] else messages
    )


async def serve(webhook: str, timeout: str) -> None:
    patch_rasa(float(timeout))
    authorization = f"Bearer {os.environ['RASA_TOKEN']}"
    store = BoundedTrackerStore()
    actions = EndpointConfig(webhook, headers={"Authorization": authorization})
    agent = Agent.load("model.tar.gz", tracker_store=store, action_endpoint=actions)
    # Rasa's own lock makes a conversation's second message poll once a second.
    locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def handle(request: web.BaseRequest) -> web.Response:
        if not hmac.compare_digest(request.headers.get("Authorization", ""), authorization):
            return web.Response(status=401)
        if request.method == "GET":
            return web.json_response([])
        body = await request.json()
        async with locks.setdefault(body["sender"], asyncio.Lock()):
            if request.method == "DELETE":
                store.forget(body["sender"])
                return web.json_response([])
            payload = f"/{body['intent']}" if body["intent"] else store.offered_payload(body["sender"], body["text"])
            metadata = body["metadata"] | {"button": payload is not None}
            output = WholeMessages()
            await agent.handle_message(
                UserMessage(payload or body["text"], output, body["sender"], None, body["channel"], metadata=metadata)
            )
        return web.json_response(output.messages)

    server = await asyncio.get_running_loop().create_server(web.Server(handle, access_log=None), "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # nobody reads the pipe after the port
    await server.serve_forever()


def train() -> None:
    try:
        result = rasa.api.train("domain.yml", "config.yml", "data", output=".", fixed_model_name="model")
    except Exception as error:
        sys.exit(" ".join(str(error.__cause__ or error).replace(f"{Path.cwd()}/", "").split()))
    if not result.model:
        sys.exit("data/ holds neither examples nor rules.")


if __name__ == "__main__":
    configure_structlog(logging.ERROR)
    for component in COMPONENTS.split():
        importlib.import_module(f"rasa.{component}")
    if sys.argv[1] == "train":
        train()
    else:
        asyncio.run(serve(*sys.argv[2:]))
