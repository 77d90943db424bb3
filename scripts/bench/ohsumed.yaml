title: Benchmark on OHSUMED, flat
task: classify
seed: 1
dataset: ohsumed
features:
  F1: [unigrams]
representations:
  log-tfidf: {weighting: log-tfidf, min_df: 2}
algorithms:
  flat: {method: svm, c: 1}
protocol: {folds: 10}
metrics: [micro_f1]
