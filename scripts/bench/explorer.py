"""Times the explorer's re-clustering beside scikit-learn's KMeans, on synthetic answers."""

import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

WORDS, TOPICS, SEEDS = 6000, 20, range(1, 6)
EXPERIMENT = "{task: explore, dataset: {path: s.csv, categories: topic}, features: {w: [unigrams]}}"


def survey(size: int) -> tuple[list[str], Any]:
    """Returns answers of eleven words, of which five follow a topic's own Zipf's law."""
    random = np.random.default_rng(1)
    zipf = 1 / np.arange(1, WORDS + 1)
    topics = random.integers(TOPICS, size=size)
    words = random.choice(WORDS, (size, 11), p=zipf / zipf.sum())
    words[:, :5] = (words[:, :5] + (topics[:, None] + 1) * (WORDS // (TOPICS + 1))) % WORDS
    return [" ".join(f"w{w}" for w in row) for row in words.tolist()], topics


def recluster(tenfold: str, texts: list[str], topics: Any) -> tuple[float, float, float]:
    """Returns the mean seconds from request to whole answer, the mean NMI and the peak MiB."""
    with tempfile.TemporaryDirectory() as folder:
        rows = "".join(f"{text},t{topic}\n" for text, topic in zip(texts, topics, strict=True))
        Path(folder, "s.csv").write_text("text,topic\n" + rows, encoding="utf-8")
        Path(folder, "e.yaml").write_text(EXPERIMENT, encoding="utf-8")
        command = [tenfold, "explore", f"{folder}/e.yaml", "--all"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert server.stdout
        address = server.stdout.readline().decode().strip().replace("?token=", "") + "/api/view"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        seconds, scores = [], []
        for seed in SEEDS:
            steps = [{"method": "kmeans", "k": TOPICS, "iterations": 20, "seed": seed}]
            start = time.perf_counter()
            answer = direct.open(address, json.dumps({"steps": steps}).encode()).read()
            seconds.append(time.perf_counter() - start)
            clusters = np.zeros(len(texts), int)
            for group in json.loads(answer):
                clusters[group["rows"]] = group["number"]
            scores.append(normalized_mutual_info_score(topics, clusters))
        status = Path(f"/proc/{server.pid}/status").read_text(encoding="utf-8")
        server.kill()
        os.waitpid(server.pid, 0)
    peak = int(status.split("VmHWM:")[1].split()[0]) / 1024
    return float(np.mean(seconds)), float(np.mean(scores)), peak


def peer(texts: list[str], topics: Any) -> tuple[float, float]:
    x = TfidfVectorizer(min_df=2, dtype=np.float32).fit_transform(texts)
    start = time.perf_counter()
    fits = [KMeans(TOPICS, n_init=1, max_iter=20, random_state=s).fit(x) for s in SEEDS]
    seconds = (time.perf_counter() - start) / len(fits)
    return seconds, float(np.mean([normalized_mutual_info_score(topics, f.labels_) for f in fits]))


if __name__ == "__main__":
    for size in (41_549, 415_490):
        texts, topics = survey(size)
        ours, score, peak = recluster(sys.argv[1], texts, topics)
        theirs, their_score = peer(texts, topics)
        print(
            f"explorer, {size:,} texts: {ours:.3f} s against {theirs:.3f} s, {theirs / ours:.1f}x;"
            f" NMI {score:.3f} against {their_score:.3f}; {peak:.0f} MiB"
        )
