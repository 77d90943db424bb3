# Paper IV scores its rules against each annotator in turn. This shows the method on
# synthetic records, which the rules' authors also wrote: its scores are no evidence.
version: 1
title: Synthetic Swedish records, against three simulated annotators
task: deidentify
dataset: synthetic-phi-annotated
algorithms:
  rules: {method: rules}
  crf: {method: crf}
protocol: {folds: 5}
metrics: [micro_precision, micro_recall, micro_f1, covered]
