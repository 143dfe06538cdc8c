import pytest

from bot.desk.desk import Desk
from bot.reply import BotReply, Outcome
from bot.settings import ServerSettings


@pytest.fixture
def records(tmp_path):
    return Desk.open(ServerSettings(store=str(tmp_path / "askgate.db")), create=True)


@pytest.fixture
def log_turn(records):
    def log(message, verdict=Outcome.NOT_ANSWERABLE, user="ana", set_name=None, seconds=0.1):
        conversation = records.conversation("web", user, set_name)
        return records.turns.record(conversation, message, BotReply(verdict, f"About {message}"), seconds)

    return log
