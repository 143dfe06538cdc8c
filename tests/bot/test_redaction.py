import logging

from bot.redaction import RedactingFormatter


def test_a_token_is_hidden_in_a_message_and_in_its_traceback():
    error = OSError("https://host/bot1%3Aabc/getMe wss://host/?ticket=f00-1&app=2")
    record = logging.makeLogRecord({"msg": "Sent %s", "args": ("1:abc",), "exc_info": (OSError, error, None)})
    assert RedactingFormatter(["", "1:abc"]).format(record).splitlines() == [
        "Sent [secret]",
        "OSError: https://host/bot[secret]/getMe wss://host/?ticket=[secret]&app=2",
    ]
