from hypothesis import given
from hypothesis import strategies as st

from bot.chats import slack_format
from bot.chats.messages import Message, Range, message_of, split
from bot.reply import BotReply, Outcome
from gate.reply import Source


def styled(message, style):
    return "".join(message.text[each.start : each.end] for each in message.ranges if each.style == style)


def size(text):
    return len(slack_format.escaped(text))


@given(st.text("ab .\n<😀", min_size=1, max_size=300), st.integers(5, 60), st.integers(0, 300), st.integers(0, 300))
def test_splitting_keeps_every_character_and_its_style_within_the_limit(text, limit, start, length):
    whole = Message(text=text, ranges=(Range("bold", start, start + length),))
    pieces = split(whole, limit, size)
    assert all(0 < size(piece.text) <= limit and piece.text == piece.text.strip() for piece in pieces)
    assert "".join("".join(piece.text for piece in pieces).split()) == "".join(text.split())
    assert "".join("".join(styled(piece, "bold") for piece in pieces).split()) == "".join(styled(whole, "bold").split())


def test_the_answer_is_bold_in_its_quote_and_a_web_source_is_a_link():
    quote, source = "Returns take 30 days.", Source("Policy", url="https://example.com/policy")
    reply = BotReply(Outcome.ANSWER, f"{quote}\n\nSource: Policy", "Policy", "30 days", quote, source)
    message = message_of(reply, heading="How long?")
    assert [styled(message, style) for style in ("bold", "quote", "link")] == ["How long?30 days", quote, "Policy"]
    sections = slack_format.arguments(message)["blocks"][0]["elements"]
    assert sections[1]["elements"][1] == {"type": "text", "text": "30 days", "style": {"bold": True}}
    assert sections[2]["elements"][1] == {"type": "link", "text": "Policy", "url": source.url}


def test_slacks_markup_is_read_as_its_writer_saw_it():
    written = "<@UBOT>: is <https://a.example|a.example> or <tel:5550142|555 0142> &lt;b&gt; &amp;lt; for <@U2>?"
    assert slack_format.plain(written, "UBOT") == "is a.example or 555 0142 <b> &lt; for @U2?"
