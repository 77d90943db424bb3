"""Counts terms once, then weighs them with statistics of the training fold alone."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.special import xlogy
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

# Takes training counts, training labels and test counts; gives both sets of vectors.
Weighting = Callable[[csr_matrix, csr_matrix, csr_matrix], tuple[csr_matrix, csr_matrix]]


def count(texts: Iterable[str], longest: int = 1) -> csr_matrix:
    """Counts n-grams of up to `longest` words: lower-case runs of letters and digits."""
    # LIBLINEAR works in float64, and would convert any other type at every fit.
    vectoriser = CountVectorizer(
        token_pattern=r"[^\W_]+", ngram_range=(1, longest), dtype=np.float64
    )
    counts = vectoriser.fit_transform(texts)
    counts.sort_indices()
    return counts


def log_tfidf(
    train: csr_matrix, _labels: csr_matrix, test: csr_matrix
) -> tuple[csr_matrix, csr_matrix]:
    kept = train.getnnz(axis=0) >= 2
    train, test = train[:, kept], test[:, kept]
    weights = TfidfTransformer(sublinear_tf=True).fit(train)
    return weights.transform(train, copy=False), weights.transform(test, copy=False)


def binary_top_4000(
    train: csr_matrix, labels: csr_matrix, test: csr_matrix
) -> tuple[csr_matrix, csr_matrix]:
    kept = np.flatnonzero(train.getnnz(axis=0))
    if len(kept) > 4000:
        gain = information_gain(train[:, kept].sign(), labels)
        kept = np.sort(kept[np.argsort(-gain, kind="stable")[:4000]])
    return train[:, kept].sign(), test[:, kept].sign()


def information_gain(present: csr_matrix, labels: csr_matrix) -> NDArray[np.float64]:
    """Returns each term's mutual information with a label, summed over labels.

    The sum over labels that a term never meets depends only on its frequency,
    so only the pairs that do meet are visited.
    """
    n = present.shape[0]
    df, size = present.getnnz(axis=0), labels.getnnz(axis=0)
    xlogx = xlogy(np.arange(n + 1), np.arange(n + 1))

    def mutual(
        both: NDArray[np.int64] | int, df: NDArray[np.int64], size: NDArray[np.int64]
    ) -> NDArray[np.float64]:
        neither = np.maximum(n - df - size + both, 0)
        cells = xlogx[both] + xlogx[df - both] + xlogx[size - both] + xlogx[neither]
        margins = xlogx[df] + xlogx[n - df] + xlogx[size] + xlogx[n - size]
        return np.asarray((cells - margins + xlogx[n]) / n)

    frequencies, which = np.unique(df, return_inverse=True)
    apart = mutual(0, frequencies[:, None], size).sum(axis=1)[which]
    met = (present.T @ labels).tocoo()
    margins = df[met.row], size[met.col]
    correction = mutual(met.data.astype(np.int64), *margins) - mutual(0, *margins)
    return np.asarray(apart + np.bincount(met.row, correction, len(df)))
