# The word space over words and codes of Paper III, section 4.3, beside the SVM and a
# ranker of evidence. Candidate codes come from the training cases and WHO's titles.
# Settings were chosen on dev: --set protocol.split='{column: split, train: [train], test: [dev]}'
version: 1
title: Suggesting ICD-10 codes
task: classify
dataset: codiesp
features:
  words: [unigrams: {stem: true, stopwords: drop}]
representations:
  log-tfidf: {weighting: log-tfidf}
algorithms:
  svm: {method: svm}
  most-frequent: {method: most-frequent, labels: 10}
  random-indexing: {method: random-indexing}
  evidence: {method: evidence, titles: icd10}
protocol:
  split: {column: split, train: [train, dev], test: [test]}
metrics: [map, precision_at_10, recall_at_10, micro_f1]
published:
  - source: López-García et al. 2021
    corpus: CodiEsp test
    columns: [system, MAP]
    rows: [[multilingual BERT, "59.4"], [best ensemble, "66.2"]]
synthetic:
  dataset: {name: synthetic-records, patient: patient}
  algorithms.evidence.titles: synthetic-diagnoses
  protocol: {folds: 10}
