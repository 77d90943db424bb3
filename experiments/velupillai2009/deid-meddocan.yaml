# The learned system that Paper IV names as its next step. Settings were chosen on dev:
# --set protocol.split='{column: folder, train: [train], test: [dev]}'
version: 1
title: Identifiers in Spanish clinical cases
task: deidentify
dataset: meddocan
algorithms:
  crf: {method: crf}
  crf-recall: {method: crf, recall: 3}
protocol:
  split: {column: folder, train: [train, dev], test: [test]}
metrics: [micro_precision, micro_recall, micro_f1, token_f1, covered, leaking]
published:
  - source: Marimon et al. 2019
    corpus: MEDDOCAN test
    columns: [system, strict F1]
    rows: [[best of the shared task, "97.0"]]
synthetic:
  title: Identifiers in synthetic Swedish records
  dataset: synthetic-phi
  protocol.split.column: split
