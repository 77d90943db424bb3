# beyond.yaml, with the reports that share their findings and impression kept in
# one fold. Many normal reports are identical, which flatters random folds.
version: 1
title: Beyond the paper's settings, on radiology reports with identical texts in one fold
task: classify
seed: 1
dataset: openi
features:
  marked:
    - unigrams: {negated: mark, uncertain: mark}
    - bigrams: {negated: drop}
representations:
  binary: {weighting: binary, min_df: 2}
algorithms:
  paper: {method: svm, c: 1}
  tuned: {method: svm, penalty: l1, c: {tune: [0.25, 0.5]}, tune_thresholds: global, at_least_one: true}
protocol: {folds: 10, inner_folds: 2, group: [findings, impression]}
metrics: [micro_precision, micro_recall, micro_f1, macro_f1, hierarchical_f1]
compare: {algorithm: paper}
table: {columns: none, metrics: [micro_f1, macro_f1, hierarchical_f1]}
synthetic:
  dataset: synthetic-radiology
  protocol.group: text
