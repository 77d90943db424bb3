# Our own addition to Paper I: after bisecting, move single documents while that
# raises the objective. Each refined run starts from the bisecting run beside it.
version: 1
title: Clustering algorithms on Swedish text
task: cluster
seed: 1
dataset: {name: riksdag, categories: [category]}
features:
  R1: [unigrams: {stem: true, stopwords: drop}]
  R2: [unigrams: {stem: true, stopwords: drop, compounds: split}]
representations:
  tfidf: {weighting: tfidf, min_df: 2}
algorithms:
  bisecting: {method: bisecting-kmeans, k: 10}
  refined: {method: bisecting-kmeans, k: 10, refine: true}
  kmeans: {method: kmeans, k: 10}
  random: {method: random, k: 10}
protocol: {repeats: 10}
metrics: [mi, objective, nmi, adjusted_rand, purity, entropy]
compare: {algorithm: bisecting}
table: {metrics: [mi, objective]}
claims:
  - claim: Refinement raises MI
    condition: Our claim, not the paper's.
    metric: mi
    of: {algorithm: refined}
    over: {algorithm: bisecting}
synthetic:
  dataset: {name: synthetic-news, categories: [category]}
