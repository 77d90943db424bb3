"""Shows whether HiClass could be the faster peer of mesh-topdown: times its training alone."""

import os
import resource
import sys
import time
from multiprocessing import Process

from joblib import parallel_config
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

import corpora

LIMIT = 180
GIBIBYTES = 16


def train() -> None:
    # Ray would start a cluster, and use the network. Threads share the data instead.
    sys.modules["ray"] = None  # type: ignore[assignment]
    from hiclass.MultiLabelHierarchicalClassifier import make_leveled
    from hiclass.MultiLabelLocalClassifierPerNode import MultiLabelLocalClassifierPerNode

    resource.setrlimit(resource.RLIMIT_DATA, (GIBIBYTES << 30, GIBIBYTES << 30))
    mesh = corpora.mesh()
    documents = [d for i, d in enumerate(corpora.cohen2006(mesh).values()) if i % 10]
    x = TfidfVectorizer(sublinear_tf=True, min_df=2).fit_transform(d.text for d in documents)
    paths = [
        [[n[0], *n.split(".")] for label in d.labels for n in mesh[label.lower()]]
        for d in documents
    ]
    svm = LinearSVC(loss="hinge", C=1, tol=0.1, dual=True, random_state=1)
    model = MultiLabelLocalClassifierPerNode(svm, n_jobs=len(os.sched_getaffinity(0)))
    try:
        with parallel_config(backend="threading"):
            model.fit(x, make_leveled(paths))
        print("mesh-hiclass: HiClass has trained.")
    except MemoryError as error:
        print(f"mesh-hiclass: HiClass needs more than {GIBIBYTES} GiB. {error}")


if __name__ == "__main__":
    start, process = time.perf_counter(), Process(target=train)
    process.start()
    process.join(LIMIT)
    if process.is_alive():
        process.kill()
        print(f"mesh-hiclass: HiClass was still training after {LIMIT} s.")
    elif process.exitcode:
        sys.exit("mesh-hiclass: HiClass failed")
    else:
        print(f"mesh-hiclass: HiClass ended after {time.perf_counter() - start:.0f} s.")
