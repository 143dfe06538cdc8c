"""Asks the gate labelled questions."""

import math
from collections.abc import Sequence

from tqdm import tqdm

from gate.answering.gate import Gate
from gate.answering.replies import weighed_reply
from gate.errors import QuestionError
from gate.evaluation.labels import Case
from gate.evaluation.scoring import Outcome


def outcomes(gate: Gate, cases: Sequence[Case]) -> list[Outcome]:
    return [_outcome(gate, case) for case in tqdm(cases, "Asking", unit=" questions", leave=False, delay=2)]


def _outcome(gate: Gate, case: Case) -> Outcome:
    try:
        part = gate.explain(case.question, case.history)[0]
    except QuestionError as error:
        raise QuestionError(f"Question {case.id}: {error}") from None
    if part.weighing is None:
        return Outcome(case, part.reply, part.reply.verdict)
    return Outcome(case, weighed_reply(part.weighing, 0), weighed_reply(part.weighing, math.inf).verdict)
