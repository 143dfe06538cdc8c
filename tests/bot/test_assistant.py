"""The dialogue, through real Rasa."""

import pytest


@pytest.mark.parametrize("message", ["hi", "Hello!!", " THANK  you :) ", "thats all", "👍", "नमस्ते"])
def test_a_whole_message_of_small_talk_is_small_talk(server, message):
    reply = server.ask(message)
    assert (reply["verdict"], reply["quote"]) == ("small_talk", None)


@pytest.mark.parametrize(
    "message",
    [
        "hi, how do I reset my password?",
        "help with refunds",
        "thanks, and what about returns",
        "are you open on Sunday",
        "/etc/hosts is missing",
        "/greet",
        "/restart",
        '/ask_question{"recent_questions": 1}',
        "???",
    ],
)
def test_anything_else_goes_to_the_gate(server, message):
    assert server.ask(message)["verdict"] in {"answer", "not_answerable", "irrelevant"}


def test_asking_for_a_person_is_a_handoff(server):
    assert server.ask("Talk to a person")["verdict"] == "handoff"


def test_a_follow_up_is_completed_from_its_own_conversation_across_small_talk(server):
    say = server.conversation()
    assert "$19" in say("What is the monthly price of Basic?")["quote"]
    for _ in range(4):
        say("thanks")
    assert "price" in say("and Pro?")["question"]
    assert "price" not in server.ask("and Pro?")["question"]


def test_no_history_crosses_between_sets(server):
    conversation = server.ask("What is the monthly price of Basic?")["conversation"]
    assert "price" not in server.ask("and Pro?", conversation=conversation, set="partners")["question"]


def test_a_second_question_in_a_message_gets_a_further_answer(server):
    reply = server.ask("How much does express delivery cost? What is the support phone number?")
    assert "$15" in reply["text"]
    assert ["555-0142" in further["text"] for further in reply["more"]] == [True]


def test_rasas_templates_leave_a_documents_text_alone(server):
    reply = server.ask("How do I embed the badge?", set="partners")
    assert "{name} and row0[1]" in reply["quote"]
    assert reply["quote"] in reply["text"]
