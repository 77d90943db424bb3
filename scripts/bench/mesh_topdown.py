"""The scikit-learn peer of mesh-topdown.yaml."""

import corpora
from features import log_tfidf
from protocol import run

if __name__ == "__main__":
    mesh = corpora.mesh()
    run(corpora.cohen2006(mesh), {"F1": 1}, log_tfidf, {"hierarchical": mesh}, only=[1])
