# The sliding-window word space of Paper III, section 4.4. The settings are the customary
# ones of Levy, Goldberg and Dagan 2015. The ratings have no development part, and one
# choice, to drop stop words and numbers, was made after seeing a score on them.
version: 1
title: Word spaces of medical abstracts against UMNSRS
task: synonyms
dataset: ohsumed
ratings: umnsrs
terms: [dyspnea, aspirin, tumor]
algorithms:
  random-indexing: {method: random-indexing}
  ppmi-random-indexing: {method: random-indexing, weighting: ppmi}
  ppmi-svd: {method: svd, weighting: ppmi}
synthetic:
  title: Word spaces of synthetic records against synthetic ratings
  dataset: {name: synthetic-records, patient: patient}
  ratings: synthetic-pairs
  terms: [dyspné, yrsel]
