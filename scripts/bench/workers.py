"""Times each paired benchmark with one worker on one core, and with two."""

import os
import sys
import tempfile
from statistics import median

from compare import HERE, timed


def seconds(tenfold: str, experiment: str, workers: int) -> float:
    with tempfile.TemporaryDirectory() as out:
        command = [tenfold, "run", experiment, "--fresh", "--out", out, "--workers", str(workers)]
        return timed(command, {**os.environ, "GOMAXPROCS": str(workers)}).seconds


if __name__ == "__main__":
    for file in sorted(HERE.glob("*.yaml")):
        # The two take turns, so that a slow spell of the machine falls on both.
        gains = [
            seconds(sys.argv[1], str(file), 1) / seconds(sys.argv[1], str(file), 2)
            for _ in range(7)
        ]
        print(
            f"{file.stem}: two workers are {median(gains):.2f}x one"
            f" (the median of seven pairs, from {min(gains):.2f} to {max(gains):.2f})"
        )
