"""Times each paired benchmark with one worker on one core, and with two: best of five."""

import os
import sys
import tempfile

from compare import HERE, timed


def seconds(tenfold: str, experiment: str, workers: int) -> float:
    with tempfile.TemporaryDirectory() as out:
        command = [tenfold, "run", experiment, "--fresh", "--out", out, "--workers", str(workers)]
        environment = {**os.environ, "GOMAXPROCS": str(workers)}
        return min(timed(command, environment).seconds for _ in range(5))


if __name__ == "__main__":
    for file in sorted(HERE.glob("*.yaml")):
        one, two = (seconds(sys.argv[1], str(file), workers) for workers in (1, 2))
        print(f"{file.stem}: one worker {one:.2f} s, two {two:.2f} s, {one / two:.2f}x")
