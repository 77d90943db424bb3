title: Benchmark on MeSH, top-down, one fold
task: classify
seed: 1
dataset: cohen2006
features:
  F1: [unigrams]
representations:
  log-tfidf: {weighting: log-tfidf, min_df: 2}
algorithms:
  hierarchical: {method: svm, c: 1, strategy: top-down}
protocol: {folds: 10, only: [1]}
metrics: [micro_f1]
