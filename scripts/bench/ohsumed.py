"""The scikit-learn peer of ohsumed.yaml."""

import corpora
from features import log_tfidf
from protocol import run

if __name__ == "__main__":
    run(corpora.ohsumed(), {"F1": 1}, log_tfidf, {"flat": {}})
