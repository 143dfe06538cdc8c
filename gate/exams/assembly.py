"""Versions of an exam, drawn from a bank."""

import random
import secrets
import string
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from gate.exams.clashes import clashes
from gate.exams.items import Difficulty, ExamError, Item, Kind

MOST_VERSIONS = len(string.ascii_uppercase)
MOST_QUESTIONS = 500
_SOLVER_SECONDS = 30
_SHUFFLES = 20  # tried for an order that no earlier version has

_Quota = tuple[Callable[[Item], bool], int]


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


@dataclass(frozen=True)
class Plan:
    """A difficulty that is not named gets no questions, and the kinds that are not named share what is left."""

    difficulties: Mapping[Difficulty, int] = field(default_factory=dict)
    kinds: Mapping[Kind, int] = field(default_factory=dict)
    versions: int = 1
    seed: int = field(default_factory=new_seed)

    @property
    def total(self) -> int:
        return sum(self.difficulties.values()) or sum(self.kinds.values())

    def __post_init__(self) -> None:
        by_kind = sum(self.kinds.values())
        if min([0, *self.difficulties.values(), *self.kinds.values()]) < 0 or not 0 < self.total <= MOST_QUESTIONS:
            raise ExamError(f"Ask for 1 to {MOST_QUESTIONS} questions, by difficulty, by kind or both.")
        if by_kind > self.total or (by_kind < self.total and len(self.kinds) == len(Kind)):
            raise ExamError(f"The counts by kind add up to {by_kind}, but those by difficulty to {self.total}.")
        if not 0 < self.versions <= MOST_VERSIONS:
            raise ExamError(f"An exam can have 1 to {MOST_VERSIONS} versions.")


@dataclass(frozen=True)
class Entry:
    item: Item
    choices: tuple[str, ...]  # in the order of this version


@dataclass(frozen=True)
class Version:
    name: str
    entries: tuple[Entry, ...]  # by kind, then from easy to hard


def assemble(items: Sequence[Item], plan: Plan) -> list[Version]:
    """Every version has as many questions of each kind and difficulty as the first, and as few repeats as can be."""
    chance = random.Random(f"seed {plan.seed}")
    pool = sorted(items, key=lambda item: (item.question, item.answer))  # ids differ from store to store
    pairs = clashes(pool)
    quotas = _quotas(plan)
    uses = np.zeros(len(pool))
    versions: list[Version] = []
    for name in string.ascii_uppercase[: plan.versions]:
        luck = np.array([chance.random() for _ in pool])
        chosen = _solve(pool, pairs, quotas, uses * plan.total + luck, exactly=True)
        if chosen is None:
            raise ExamError(_shortage(pool, pairs, plan))
        uses[chosen] += 1
        picked = [pool[index] for index in chosen]
        cells = Counter((item.kind, item.difficulty) for item in picked)
        quotas = [(_like(kind, difficulty), cells[kind, difficulty]) for kind in Kind for difficulty in Difficulty]
        orders = (_shuffled(picked, chance) for _ in range(_SHUFFLES))
        entries = next((order for order in orders if all(order != other.entries for other in versions)), None)
        if entries is None:
            raise ExamError(f"{census(pool)} That makes only {len(versions)} different version(s) of this exam.")
        versions.append(Version(name, entries))
    return versions


def repeats_notice(versions: Sequence[Version]) -> str:
    uses = Counter(entry.item for version in versions for entry in version.entries)
    shared = sum(count > 1 for count in uses.values())
    return f"The bank is too small for wholly different versions: they share {shared} question(s)." if shared else ""


def census(items: Sequence[Item]) -> str:
    levels = ", ".join(f"{sum(item.difficulty is level for item in items)} {level}" for level in Difficulty)
    kinds = ", ".join(f"{sum(item.kind is kind for item in items)} {kind.label.lower()}" for kind in Kind)
    return f"The bank has {len(items)} question{'s' * (len(items) != 1)} ({levels}; {kinds})."


def _quotas(plan: Plan) -> list[_Quota]:
    quotas = [(_like(), plan.total), *((_like(kind), count) for kind, count in plan.kinds.items())]
    if any(plan.difficulties.values()):
        quotas += [(_like(difficulty=level), plan.difficulties.get(level, 0)) for level in Difficulty]
    return [*quotas, (lambda item: item.kind not in plan.kinds, plan.total - sum(plan.kinds.values()))]


def _like(kind: Kind | None = None, difficulty: Difficulty | None = None) -> Callable[[Item], bool]:
    return lambda item: kind in (None, item.kind) and difficulty in (None, item.difficulty)


def _solve(
    pool: Sequence[Item], pairs: list[tuple[int, int]], quotas: list[_Quota], costs: np.ndarray, *, exactly: bool
) -> list[int] | None:
    """The cheapest choice without a clash. Picking greedily would miss exams that a small bank does allow."""
    if not pool:
        return None
    counts = np.array([count for _, count in quotas])
    rules = [LinearConstraint([list(map(applies, pool)) for applies, _ in quotas], counts * exactly, counts)]
    if pairs:
        places = np.arange(len(pairs)).repeat(2), np.ravel(pairs)
        rules.append(LinearConstraint(coo_array((np.ones(2 * len(pairs)), places), (len(pairs), len(pool))), ub=1))
    options = {"time_limit": _SOLVER_SECONDS, "mip_rel_gap": 0}
    result = milp(costs, constraints=rules, integrality=1, bounds=Bounds(0, 1), options=options)
    return None if result.x is None else np.flatnonzero(result.x > 0.5).tolist()


def _shortage(pool: Sequence[Item], pairs: list[tuple[int, int]], plan: Plan) -> str:
    fitting, alone = (
        len(_solve(pool, own, _quotas(plan), -np.ones(len(pool)), exactly=False) or ()) for own in (pairs, [])
    )
    clashing = f" ({alone - fitting} more would give away answers)" if fitting < alone else ""
    return f"Too few questions: only {fitting} of the {plan.total} asked for fit on a paper{clashing}. {census(pool)}"


def _shuffled(items: Sequence[Item], chance: random.Random) -> tuple[Entry, ...]:
    order = sorted(
        items, key=lambda item: (list(Kind).index(item.kind), list(Difficulty).index(item.difficulty), chance.random())
    )
    return tuple(Entry(item, tuple(chance.sample(item.choices, len(item.choices)))) for item in order)
