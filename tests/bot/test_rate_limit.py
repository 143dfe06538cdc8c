from hypothesis import given
from hypothesis import strategies as st

from bot.rate_limit import RateLimit


@given(st.integers(1, 20), st.lists(st.floats(0, 10), max_size=100))
def test_no_client_gets_more_than_its_allowance_and_the_wait_that_is_named_is_enough(count, pauses):
    now = 0
    limit = RateLimit(count, 60, lambda: now)
    for allowed, pause in enumerate(pauses, 1):
        now += pause
        if seconds := limit.wait("ana"):
            now += seconds + 1e-6
            assert limit.wait("ana") == 0
        assert allowed <= count + now * count / 60 + 1e-6
    assert limit.wait("ben") == 0
