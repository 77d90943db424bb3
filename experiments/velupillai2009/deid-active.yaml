# The active learning that Paper IV plans. Both curves start from the same random
# documents. Each later step adds those that the last tagger doubts most, or random ones.
version: 1
title: Choosing documents to annotate
task: deidentify
dataset: meddocan
algorithms:
  random: {method: crf, selection: random}
  uncertainty: {method: crf, selection: uncertainty}
protocol:
  split: {column: folder, train: [train], test: [dev]}
  learning_curve: [0.02, 0.04, 0.08, 0.16]
compare: {algorithm: random}
metrics: [micro_f1, covered]
synthetic:
  dataset: synthetic-phi
  protocol.split.column: split
