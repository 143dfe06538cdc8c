"""What holds for every channel: tickets get through, limits hold, and a crash loses nothing."""

import json

import pytest


def test_a_ticket_is_signed_retried_and_filed_once(world):
    world.tickets.faults["ticket"] = [500]
    conversation = world.server.ask("Who won the World Cup in 1998? I am on 020 7946 0958")["conversation"]
    form = {"conversation": conversation, "contact": "+44 20 7946 0958", "note": "My card is 4111 1111 1111 1111"}
    (number,) = {world.server.post("/api/handoff", json=form).json()["ticket"] for _ in range(2)}
    world.settle()
    (sent,) = [ticket for ticket in world.tickets.calls["ticket"] if ticket["id"] == number]
    assert (sent["contact"], sent["note"]) == ("+44 20 7946 0958", "My card is [card]")
    assert "World Cup" in sent["transcript"][0]["message"]
    assert "7946" not in json.dumps(sent["transcript"])
    deliveries = world.server.read("tickets")["tickets"][0]["deliveries"]
    assert sorted((each["state"], each["attempts"]) for each in deliveries) == [("done", 1), ("done", 2)]


def test_behind_a_proxy_each_client_has_its_own_limit_whatever_it_claims(world):
    def ask(forwarded):
        return world.server.post("/api/ask", json={"question": ""}, headers={"X-Forwarded-For": forwarded})

    responses = (ask(f"198.51.100.{number}, 203.0.113.1") for number in range(200))
    refused = next(response for response in responses if response.status_code != 400)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    assert ask("203.0.113.2").status_code == 400


def test_after_a_crash_accepted_messages_are_answered_and_conversations_go_on(
    outside, configure, start, tmp_path, eventually
):
    world = outside()
    telegram, slack = world.telegram, world.slack
    hook = {"telegram_webhook_url": "https://help.example/telegram/webhook", "telegram_webhook_secret": telegram.secret}
    configure(tmp_path, world.settings | hook | {"rate_limit": 3})
    server = start("serve")
    assert (telegram.webhook, telegram.calls["setWebhook"][0]["secret_token"]) == tuple(hook.values())

    def post(text, chat=1, secret=telegram.secret):
        update = {"update_id": 1, "message": telegram.message(chat, text, user=chat)}
        return server.post("/telegram/webhook", json=update, headers={"X-Telegram-Bot-Api-Secret-Token": secret})

    assert [post("hi", secret=secret).status_code for secret in ("", "wrong")] == [401, 401]
    conversation = server.ask("What is the monthly price of Basic?")["conversation"]
    world.tickets.faults["ticket"] = [503] * 100
    server.post("/api/handoff", json={"contact": "kim@example.com"})
    rasa = server.rasa
    rasa.suspend()
    assert post("Is there a free trial?").status_code == 200
    event = {"type": "message", "channel": "D1", "user": "U1", "ts": "1.1", "text": "Is there a free trial?"}
    body = json.dumps({"type": "event_callback", "team_id": "T1", "event": event})
    assert server.post("/slack/events", data=body, headers=slack.signed(body)).status_code == 200
    server.process.kill()
    rasa.kill()
    server.process.wait()
    assert not telegram.sent(1) + slack.posted("D1")

    world.tickets.faults.clear()
    server = start("serve")
    eventually(lambda: telegram.sent(1) and slack.posted("D1") and world.tickets.calls["ticket"])
    assert ["14 days" in reply["text"] for reply in telegram.sent(1) + slack.posted("D1")] == [True, True]
    follow_up = server.ask("and Pro?", conversation=conversation)
    assert (follow_up["conversation"], "price" in follow_up["question"]) == (conversation, True)

    for _ in range(4):
        post("hi", chat=2)
    eventually(lambda: len(telegram.sent(2)) == 4)
    assert ["a lot of messages" in reply["text"] for reply in telegram.sent(2)] == [False, False, False, True]

    server.rasa.kill()
    post("hi", chat=3)
    assert "can't answer right now" in eventually(lambda: telegram.sent(3))[0]["text"]
    assert server.post("/api/handoff", json={"contact": "lee@example.com"}).json()["ticket"] == 2

    server.process.terminate()
    assert server.process.wait(60) == 0
    assert not any(word in server.log for word in ("Traceback", "Unclosed", "never"))


@pytest.mark.parametrize("setting", ["slack_bot_token", "slack_app_token"])
def test_a_refused_token_gets_one_line(outside, configure, askgate, tmp_path, setting):
    settings = {key: value for key, value in outside().settings.items() if key.startswith("slack")}
    configure(tmp_path, settings | {setting: "xoxb-wrong"})
    result = askgate("serve", "--port", "0")
    assert (result.returncode, result.stderr) == (1, f"Error: Setting {setting}: Slack answered invalid_auth.\n")
