"""Time and memory of `askgate index` and `serve` by size: python -m benchmarks.indexing DATASETS WORDS...

The text is Natural Questions paragraphs, in files of 2,500 words. Each figure is one run of the real command.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import requests

ASKGATE = str(Path(sys.executable).with_name("askgate"))
_FILE_WORDS = 2500


def write_documents(datasets: Path, words: int, folder: Path) -> None:
    data = json.loads(gzip.decompress((datasets / "natural-questions/sample.json.gz").read_bytes()))
    folder.mkdir()
    written = 0
    for paragraph in data["data"][0]["paragraphs"]:
        with (folder / f"{written // _FILE_WORDS}.md").open("a", encoding="utf-8") as file:
            file.write(paragraph["context"].replace(" ,", ",").replace(" .", ".") + "\n\n")
        written += sum(any(map(str.isalnum, word)) for word in paragraph["context"].split())
        if written >= words:
            return


def timed(*arguments: str | Path) -> str:
    began = time.perf_counter()
    process = subprocess.Popen([ASKGATE, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return f"{time.perf_counter() - began:.1f} s, peak {usage.ru_maxrss / 1024:.0f} MB"


def first_answer(*arguments: str | Path) -> str:
    began = time.perf_counter()
    command = [ASKGATE, "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            requests.post(f"{url}/api/ask", json={"question": "Who wrote the song?"}, timeout=60).raise_for_status()
            seconds = time.perf_counter() - began
            family = [psutil.Process(server.pid), *psutil.Process(server.pid).children(recursive=True)]
            return f"{seconds:.1f} s, {sum(each.memory_info().rss for each in family) / 2**20:.0f} MB with Rasa"
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", type=Path)
    parser.add_argument("words", type=int, nargs="+")
    given = parser.parse_args()
    for words in given.words:
        with tempfile.TemporaryDirectory() as scratch:
            documents, store = Path(scratch, "documents"), ("--store", Path(scratch, "askgate.db"))
            write_documents(given.datasets, words, documents)
            print(f"{words:,} words", flush=True)
            print("  serve, new documents:", first_answer(documents, "--store", Path(scratch, "served.db")), flush=True)
            print("  index:               ", timed("index", documents, *store), flush=True)
            print("  index, unchanged:    ", timed("index", documents, *store))
            print("  serve, indexed:      ", first_answer(documents, *store))
            print("  ask:                 ", timed("ask", "Who wrote the song?", *store), flush=True)


if __name__ == "__main__":
    main()
