# Row F1 of Zhang's Table 2, on the public half of the paper's own corpus. That
# half is a bag of words without negation words, so it cannot give the other rows.
version: 1
title: Flat versus hierarchical ICD-9-CM coding
task: classify
seed: 1
dataset:
  name: medical
  relabel: {V13.02: "599.0"} # the paper merges these, as UMLS does
features:
  F1: [unigrams]
representations:
  binary: {weighting: binary, top_features: 4000}
algorithms:
  flat: {method: svm, c: 1}
  hierarchical: {method: svm, c: 1, strategy: top-down}
protocol: {folds: 10}
metrics: [micro_precision, micro_recall, micro_f1, macro_f1, hierarchical_f1, classifiers]
compare: {algorithm: flat}
table: {columns: algorithm, metrics: [micro_f1, hierarchical_f1]}
published:
  - source: Zhang 2008, Table 2
    corpus: the 1,954 reports of the CMC-2007 challenge
    columns: [features, flat F1, flat hF1, hierarchical F1, hierarchical hF1]
    rows:
      - [F1, 85.90 ± 2.00, 89.50 ± 1.51, 85.52 ± 1.30, 90.49 ± 1.13]
claims:
  - claim: Flat is ahead on F1
    condition: &corpus >-
      The paper had twice as many reports, with their full text, and took its tree from UMLS.
    metric: micro_f1
    of: {algorithm: flat}
    over: {algorithm: hierarchical}
  - claim: The F1 gap is mostly not significant
    condition: *corpus
    expect: mostly-not-significant
    metric: micro_f1
    of: {algorithm: flat}
    over: {algorithm: hierarchical}
  - claim: Top-down is ahead on hierarchical F1
    condition: *corpus
    metric: hierarchical_f1
    over: {algorithm: flat}
  - claim: The hF1 gap is mostly not significant
    condition: *corpus
    expect: mostly-not-significant
    metric: hierarchical_f1
    over: {algorithm: flat}
  - claim: Top-down consults fewer classifiers
    condition: The paper says so of very large taxonomies, and did not measure it.
    expect: lower
    metric: classifiers
    over: {algorithm: flat}
synthetic:
  dataset: synthetic-radiology
