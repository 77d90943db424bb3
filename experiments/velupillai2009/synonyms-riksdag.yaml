# The word spaces of synonyms.yaml in Swedish, with the same settings.
version: 1
title: Word spaces of Riksdag texts against SuperSim
task: synonyms
dataset: riksdag-all
ratings: supersim
terms: [läkare, sjukhus]
algorithms:
  random-indexing: {method: random-indexing}
  ppmi-random-indexing: {method: random-indexing, weighting: ppmi}
  ppmi-svd: {method: svd, weighting: ppmi}
synthetic:
  title: Word spaces of synthetic records against synthetic ratings
  dataset: {name: synthetic-records, patient: patient}
  ratings: synthetic-pairs
  terms: [hosta, demens]
