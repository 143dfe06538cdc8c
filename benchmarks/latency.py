"""Time a question through `askgate ask --batch`: python -m benchmarks.latency DESKS WORK

It uses the stores that benchmarks.quality left in WORK, but none of its remembered outputs. The replies go to
WORK/NAME.replies.jsonl.
"""

import argparse
import json
import subprocess
from pathlib import Path
from statistics import mean, median

from benchmarks.indexing import ASKGATE
from benchmarks.workbench import MEASURED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("desks", type=Path)
    parser.add_argument("work", type=Path)
    given = parser.parse_args()
    for name in MEASURED:
        questions, store = given.desks / name / "questions.jsonl", given.work / f"{name}.db"
        lines = subprocess.check_output([ASKGATE, "ask", "--batch", questions, "--store", store])
        (given.work / f"{name}.replies.jsonl").write_bytes(lines)
        replies = [json.loads(line) for line in lines.splitlines()]
        irrelevant = median(reply["ms"] for reply in replies if reply["verdict"] == "irrelevant")
        print(f"{name:10} mean {mean(reply['ms'] for reply in replies):.0f} ms; irrelevant, median {irrelevant:.0f} ms")


if __name__ == "__main__":
    main()
