"""The overview's figures: volume, verdicts, feedback and latency, by hour or by day."""

import time
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from sqlalchemy import Text, cast, func, select

from bot.desk.forgetting import DAY
from bot.reply import Outcome
from gate.store.desk_tables import turns
from gate.store.store import Store

_HOUR = 3600
_ASKED_OF_THE_GATE = (Outcome.ANSWER, Outcome.NOT_ANSWERABLE, Outcome.IRRELEVANT)


@dataclass
class Period:
    start: float
    verdicts: Counter[str] = field(default_factory=Counter)
    feedback: Counter[str] = field(default_factory=Counter)
    channels: Counter[str] = field(default_factory=Counter)
    median_ms: float | None = None  # of questions; small talk would flatter it
    p95_ms: float | None = None


def figures(store: Store, set_name: str, days: int, utc_offset: int) -> tuple[Period, list[Period]]:
    """The whole span, and its steps. Days begin at the viewer's midnight, `utc_offset` seconds east."""
    step, count = (_HOUR, 24) if days == 1 else (DAY, days)
    first = ((time.time() + utc_offset) // step - count + 1) * step - utc_offset
    whole, steps = Period(first), [Period(first + number * step) for number in range(count)]
    kinds = (turns.c.verdict, turns.c.feedback, turns.c.channel)
    # One string of times for each group is several times quicker to fetch than a row for each turn.
    grouped = select(*kinds, func.aggregate_strings(cast(turns.c.ms, Text), " ")).group_by(*kinds)
    all_times: list[str] = []
    with store.reading() as connection:
        for period in steps:
            within = (turns.c.set_name == set_name, turns.c.at >= period.start, turns.c.at < period.start + step)
            times = []
            for verdict, feedback, channel, joined in connection.execute(grouped.where(*within)):
                number = joined.count(" ") + 1
                for each in (period, whole):
                    each.verdicts[verdict] += number
                    each.channels[channel] += number
                    if feedback:
                        each.feedback[feedback] += number
                if verdict in _ASKED_OF_THE_GATE:
                    times.append(joined)
            _set_latency(period, times)
            all_times += times
    _set_latency(whole, all_times)
    return whole, steps


def _set_latency(period: Period, times: list[str]) -> None:
    if times:
        period.median_ms, period.p95_ms = np.percentile(np.fromstring(" ".join(times), sep=" "), [50, 95]).tolist()
