import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gate import Gate, Verdict
from gate.answering.topics import about_sentence
from gate.errors import QuestionError

REFUNDS = """# Refund policy

## Returns

Returns take 30 days, except sale items: 14 days.

## Gift cards

Gift cards cannot be refunded.

## Tracking a refund

Refunds reach your bank within five working days. Their progress is shown under Orders in your account.
"""
GUIDE = """## Shelf layout

Heavy boxes go on the lowest shelf, and light ones at the top.

## Resetting the router

1. Unplug the power cable.
2. Hold the reset button for ten seconds.
3. Plug the cable back in and wait for the green light.

## Registering a product

To register your product, open the app and scan the code on its box.

## What is in the box

The box contains:

- one router
- a power cable
- a wall bracket

## Warranty

The warranty lasts two years. However, refurbished routers are covered for six months only.

## Can I pay by invoice?

Yes. Businesses can ask for an invoice at the checkout.

It is due within a month.
"""
PRICES = "Basic costs $9 a month. Pro costs $29 a month."
PRICE_TABLE = "| Plan | Price |\n|---|---|\n| Basic | $9 |\n| Pro | $29 |\n| Team | $79 |\n"
STEPS = GUIDE[GUIDE.index("1. Unplug") : GUIDE.index("\n\n## Registering")]


@pytest.fixture(scope="module")
def refunds(gate_over):
    return gate_over({"refunds.md": REFUNDS})


@pytest.fixture(scope="module")
def prices(gate_over):
    return gate_over({"prices.md": PRICES})


@pytest.fixture(scope="module")
def shop(gate_over):
    return gate_over({"refunds.md": REFUNDS, "guide.md": GUIDE, "prices.md": PRICES, "again.md": PRICES})


@pytest.fixture(scope="module")
def example(example_store):
    return Gate.open(example_store)


@pytest.mark.parametrize("message", ["Who won the World Cup?", "Book me a flight to Paris", "best way to cook salmon"])
def test_what_is_far_from_the_documents_is_irrelevant(refunds, shop, example, message):
    assert {gate.ask(message).verdict for gate in (refunds, shop, example)} == {Verdict.IRRELEVANT}


def test_a_question_about_ones_own_order_is_on_topic(refunds):
    reply = refunds.ask("where is my refund, order 4471")
    assert reply.verdict is Verdict.NOT_ANSWERABLE or reply.source.heading == "Tracking a refund"


def test_one_shared_word_is_no_match(shop, gate_over):
    assert shop.ask("Price layout").answer is gate_over({"guide.md": GUIDE}).ask("Price layout").answer is None


@pytest.mark.parametrize("question", ["What does Enterprise cost?", "how much is the enterprise plan"])
def test_a_price_is_not_given_for_another_plan(prices, shop, question):
    assert prices.ask(question).verdict is shop.ask(question).verdict is Verdict.NOT_ANSWERABLE


@pytest.mark.parametrize("follow_up", ["and Pro?", "what about pro"])
def test_a_follow_up_is_completed_from_the_question_before(prices, shop, follow_up):
    for gate in (prices, shop):
        assert "$9" in gate.ask("What does Basic cost?").answer
        answer = gate.ask(follow_up, ["What does Basic cost?"]).answer
        assert "$29" in answer and "$9" not in answer


def test_a_follow_up_about_something_absent_does_not_repeat_the_answer(prices):
    assert prices.ask("and enterprise?", ["What does Basic cost?"]).answer is None


def test_a_pronoun_takes_its_meaning_from_the_question_before(shop):
    assert "two years" in shop.ask("how long does it last", ["is there a warranty"]).quote


@pytest.mark.parametrize(
    "message", ["Who won the World Cup?", "How long is the warranty?", "is it possible to refund a gift card"]
)
def test_a_new_topic_is_not_read_as_a_follow_up(shop, message):
    assert shop.ask(message, ["What does Basic cost?"]) == shop.ask(message)


@pytest.mark.parametrize(
    ("before", "message", "understood", "quoted"),
    [
        ("how much is express delivery", "and standard?", "How much is standard delivery?", "$6"),
        (
            "how much is express delivery",
            "how long does it take",
            "How long does express delivery take?",
            "next working",
        ),
        ("how fast is basic", "what about pro", "How fast is pro?", "1 Gbps"),
        ("how much is pro", "is it free to move my connection", "Is it free to move my connection?", "is free"),
    ],
)
def test_a_follow_up_keeps_what_was_asked_and_changes_what_it_is_asked_of(example, before, message, understood, quoted):
    reply = example.ask(message, [before])
    assert reply.question.lower() == understood.lower()
    assert reply.verdict is Verdict.NOT_ANSWERABLE or quoted in reply.quote


def test_a_time_is_never_the_answer_to_a_price(example):
    assert example.ask("how much is standard delivery").answer != "three to five working days"


def test_a_question_about_a_row_is_offered_only_if_it_names_the_row(example):
    corpus, bank = example.retriever().index.corpus, example.retriever().bank
    about_plans = [
        known.text for known in bank.generated.values() if corpus.sentences[known.sentence].startswith("Plan:")
    ]
    assert about_plans and all(re.search("basic|plus|pro", text, re.IGNORECASE) for text in about_plans)


def test_a_title_after_a_full_stop_does_not_end_a_question(example):
    assert example.ask("Can Dr. Smith pay by PayPal?").more == ()


def test_a_cell_comes_with_its_row_and_column_names(gate_over):
    reply = gate_over({"prices.md": PRICE_TABLE}).ask("how much is pro")
    assert (reply.answer, reply.quote) == ("$29", "Plan: Pro; Price: $29")


@pytest.mark.parametrize("question", ["How do I reset it?", "hi, how do I reset my router? thanks"])
def test_a_how_to_gets_all_the_steps_in_order(shop, question):
    assert shop.ask(question).answer == STEPS


def test_a_list_is_given_whole(shop):
    assert "- one router\n- a power cable\n- a wall bracket" in shop.ask("what comes in the box").quote


def test_wordings_of_one_question_get_one_answer(shop):
    wordings = ["how to register my product", "How do I register my product?", "HOW CAN I REGISTAR"]
    [(answer, _)] = {(reply.answer, reply.quote) for reply in map(shop.ask, wordings)}
    assert "scan the code" in answer


def test_a_yes_or_no_question_gets_the_deciding_sentence(refunds):
    reply = refunds.ask("Can I get a refund on a gift card?")
    assert (reply.answer, reply.polarity) == ("Gift cards cannot be refunded.", None)


def test_a_written_question_gets_its_whole_answer_and_the_owners_yes(shop):
    reply = shop.ask("can i pay by invoice")
    assert reply.polarity == "yes" and reply.quote.startswith("Yes. Businesses") and reply.quote.endswith("a month.")


def test_a_quote_keeps_its_exceptions(refunds, shop):
    assert "except sale items: 14 days" in refunds.ask("How long do I have to return something?").quote
    assert "refurbished" in shop.ask("How long does the warranty last?").quote


@pytest.mark.parametrize(
    "question", ["how long do i have to retrun something", "How long do I have to return hardware?"]
)
def test_an_exception_is_not_given_as_the_rule(example, question):
    assert "30 days" in example.ask(question).answer
    assert example.ask("How long do I have to return a sale item?").answer in ("14 days", "within 14 days")


def test_one_fact_in_two_files_is_one_answer(shop):
    reply = shop.ask("What does Basic cost?")
    assert reply.quote.count("$9") == 1 and reply.more == ()


@pytest.mark.parametrize("joint", ["? ", " and "])
def test_two_questions_get_two_answers(shop, joint):
    reply = shop.ask(f"What does Pro cost{joint}how long is the warranty?")
    assert "$29" in reply.answer and ["two years" in more.answer for more in reply.more] == [True]


def test_a_story_may_come_before_the_question(shop):
    assert shop.ask("My grandson visited and now nothing works. How do I reset the router?").answer == STEPS


def test_a_refusal_suggests_questions_that_it_answers(example):
    reply = example.ask("How much does delivery to Australia cost?")
    assert reply.verdict is Verdict.NOT_ANSWERABLE and 1 <= len(reply.suggestions) <= 3
    assert any("deliver" in text.lower() for text in reply.suggestions)


def test_whatever_can_be_suggested_is_answered_whatever_came_before(example):
    bank = example.retriever().bank
    for known in [*bank.generated.values(), *bank.headings.values()]:
        reply = example.ask(known.text, ["What does Basic cost?"])
        assert (
            reply.verdict is Verdict.ANSWER
            and example.retriever().index.corpus.sentences[known.sentence] in reply.quote
        )


def test_a_sentence_can_be_suggested_by_a_phrase_that_only_it_holds(example):
    corpus = example.retriever().index.corpus
    asked = {text: number for number in range(len(corpus.sentences)) if (text := about_sentence(corpus, number))}
    assert len(asked) > 15
    assert all(corpus.sentences[number] in example.ask(text).quote for text, number in asked.items())


def test_one_heading_over_two_different_answers_has_no_stored_answer(gate_over):
    gate = gate_over(
        {f"{name}.md": f"# {name}\n\n## How do I cancel?\n\nWrite to the {name} team." for name in ("Phone", "Gas")}
    )
    assert gate.ask("How do I cancel?").confidence < 1
    assert "How do I cancel?" not in gate.starters(5)


def test_threads_share_a_gate(shop):
    questions = ["What does Pro cost?", "How long is the warranty?", "Who won?"] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shop.ask, questions)) == list(map(shop.ask, questions))


WORDS = st.lists(
    st.sampled_from([*GUIDE.split(), *REFUNDS.split(), "how", "and", "it", "hi", "?", "</s>"]), min_size=1, max_size=7
)
MESSAGES = st.one_of(st.text(st.characters(), max_size=40), WORDS.map(" ".join))


@settings(max_examples=150)
@given(MESSAGES, st.lists(MESSAGES, max_size=2))
def test_any_text_gets_a_verdict_and_every_quote_is_in_its_source(shop, message, history):
    try:
        reply = shop.ask(message, history)
    except QuestionError:
        assert not any(map(str.isalnum, message))
        return
    if reply.verdict is Verdict.ANSWER:
        source = {"refunds.md": REFUNDS, "guide.md": GUIDE}.get(reply.source.document, PRICES)
        assert reply.answer in reply.quote
        assert " ".join(reply.quote.split()) in " ".join(source.split())
    else:
        assert reply.answer is reply.quote is None
