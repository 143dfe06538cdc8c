import pytest

from bot.rasa.project import create_project
from bot.settings import ServerSettings
from gate.errors import SettingsError


def served(folder, text, **flags):
    (folder / "askgate.toml").write_text(text)
    return ServerSettings.load_served(folder, **flags)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "Help"', "unknown setting: titel. Did you mean title?"),
        ("[sets.staff]\npublishd = true", "unknown setting: publishd. Did you mean published?"),
        ("port = 70000", "port"),
        ('allowed_origins = ["example.com"]', "example.com is not an origin"),
        ('[sets."two words"]', "set"),
        ('slack_bot_token = "xoxb-1"', "slack_bot_token needs slack_signing_secret or slack_app_token"),
        ('telegram_token = "1:a"\ntelegram_webhook_url = "https://a.example"', "needs telegram_webhook_secret"),
        ('handoff_webhook = "https://a.example"\nhandoff_secret = ""', "needs handoff_secret"),
        ('telegram_token = "abc"', "telegram_token must be"),
        ('telegram_set = "staff"\n[sets.staff]', "needs `published = true`"),
        ('admin_token = "short"', "admin_token"),
        ('trusted_proxies = ["proxy"]', "trusted_proxies"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, text, message):
    with pytest.raises(SettingsError) as raised:
        served(tmp_path, text)
    assert message in str(raised.value)


def test_only_the_default_set_and_published_ones_are_served(tmp_path):
    text = 'title = "All"\n[sets.a]\npublished = true\n[sets.b]\ntitle = "B"'
    assert [(name, each.title) for name, each in served(tmp_path, text).items()] == [("default", "All"), ("a", "All")]
    assert [(name, each.title) for name, each in served(tmp_path, text, set="b").items()] == [("b", "B"), ("a", "All")]


def test_origins_are_spelt_as_browsers_send_them(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKGATE_ALLOWED_ORIGINS", "https://Shop.example:443/help, http://localhost:3000/")
    assert ServerSettings.load(tmp_path).allowed_origins == ("https://shop.example", "http://localhost:3000")


def test_a_new_project_has_the_default_settings(tmp_path):
    create_project(tmp_path)
    assert ServerSettings.load(tmp_path) == ServerSettings()
