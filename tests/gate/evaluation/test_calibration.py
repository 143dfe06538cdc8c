import numpy as np
import pytest

from gate.evaluation.calibration import CalibrationError, safe_threshold


def sample(rng, size, slope):
    """Confidence is uniform, and an answer is wrong with the chance slope * (1 - confidence)."""
    confidence = rng.random(size)
    return list(zip(confidence.tolist(), (rng.random(size) > slope * (1 - confidence)).tolist(), strict=True))


@pytest.mark.parametrize("slope", [0.42, 0.52, 0.69, 1])
def test_the_promise_is_broken_no_more_often_than_stated(slope):
    rng = np.random.default_rng(0)
    true_rates = []
    for _ in range(100):
        try:
            true_rates.append(slope * (1 - safe_threshold(sample(rng, 1500, slope), 0.1, 0.9)) / 2)
        except CalibrationError:
            continue
    assert len(true_rates) > 30
    assert sum(rate > 0.1 for rate in true_rates) <= 10


def test_flawless_answers_get_the_lowest_threshold():
    assert safe_threshold([(0.99, True)] * 99, 0.05, 0.95) == 0.5


def test_too_few_labels_are_told_how_many_it_takes():
    with pytest.raises(CalibrationError, match=r"20 given, and about (99|10\d) are needed.* 99 answered"):
        safe_threshold([(0.99, True)] * 20, 0.05, 0.95)


def test_a_rate_that_no_threshold_reaches_is_refused():
    with pytest.raises(CalibrationError, match="At every threshold"):
        safe_threshold([(0.99, True), (0.99, False)] * 500, 0.05, 0.95)
