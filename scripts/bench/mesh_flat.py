"""The scikit-learn peer of mesh-flat.yaml."""

import corpora
from features import log_tfidf
from protocol import run

if __name__ == "__main__":
    run(corpora.cohen2006(corpora.mesh()), {"F1": 1}, log_tfidf, {"flat": {}}, only=[1])
