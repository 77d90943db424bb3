"""Times Tenfold on synthetic corpora of growing size."""

import sys
import tempfile
from pathlib import Path

import numpy as np

from compare import timed_run

VOCABULARY = 850_000
CODING = """task: classify
dataset: {path: synthetic.csv}
representations: {log-tfidf: {weighting: log-tfidf, min_df: 2}}
protocol: {folds: 10, only: [1, 2]}
"""
PROFILE = "{task: profile, dataset: {path: synthetic.csv, patient: patient, language: sv}}"


def write(path: Path, documents: int, length: int, labels: int) -> None:
    """Draws words and labels by Zipf's law. A document's label plants three of its words."""
    random = np.random.default_rng(1)
    letters = np.array(list("abdefghijklmnoprstuv"))
    sizes = np.log2(np.arange(VOCABULARY) + 4).astype(int) * 2 // 3 + 1
    words = np.array(["".join(random.choice(letters, size)) for size in sizes], dtype=object)
    with path.open("w", encoding="utf-8") as file:
        file.write("patient,labels,text\n")
        for start in range(0, documents, 1000):
            drawn = (VOCABULARY ** random.random((1000, length))).astype(int) - 1
            label = ((labels + 1) ** random.random(1000)).astype(int) - 1
            drawn[:, :3] = 1000 + 5 * label[:, None] + random.integers(0, 5, (1000, 3))
            text = words[drawn]
            text[:, 11::12] += ".\t"
            for i, row in enumerate(text):
                file.write(f"{start + i},L{label[i]},{' '.join(row)}\n")


def main(tenfold: str) -> None:
    print("Synthetic corpus                                    Seconds    MiB")
    for experiment, documents, length, labels in [
        (CODING, 100_000, 60, 32),
        (CODING, 1_000_000, 60, 32),
        (CODING, 100_000, 60, 1_000),
        (CODING, 100_000, 60, 10_000),
        (PROFILE, 41_000, 269, 32),
        (PROFILE, 410_000, 269, 32),
    ]:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write(folder / "synthetic.csv", documents, length, labels)
            (folder / "e.yaml").write_text(experiment, encoding="utf-8")
            took = timed_run(tenfold, folder / "e.yaml")
        what = f"profile, {documents * length:,} tokens"
        if experiment == CODING:
            what = f"two folds, {documents:,} documents, {labels:,} labels"
        print(f"{what:50} {took.seconds:8.1f} {took.mebibytes:6.0f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
