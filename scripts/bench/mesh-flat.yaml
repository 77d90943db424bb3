title: Benchmark on MeSH, flat, one fold
task: classify
seed: 1
dataset: cohen2006
features:
  F1: [unigrams]
representations:
  log-tfidf: {weighting: log-tfidf, min_df: 2}
algorithms:
  flat: {method: svm, c: 1}
protocol: {folds: 10, only: [1]}
metrics: [micro_f1]
