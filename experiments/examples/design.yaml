# An ablation, a sweep and a learning curve, trained on 2022 and tested on 2023.
title: Which features matter, on synthetic notes
task: classify
dataset:
  path: synthetic-notes.csv
  id: report_id
  patient: patient_id
  text: [history, impression]
  labels: codes
  taxonomy: icd9
features:
  marked: [unigrams: {negated: mark, uncertain: mark}]
  all: {ablation: [marked, bigrams]} # or {combinations: [marked, bigrams]}
algorithms:
  svm: {method: svm, c: {sweep: [0.1, 1]}}
protocol:
  split: {date: date, train: 2022, test: 2023}
  learning_curve: [0.25, 0.5, 1]
metrics: [micro_f1]
compare: {features: all}
