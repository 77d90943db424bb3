# The detector that Paper III, section 4.2, plans: learned from marked cues and scopes,
# and cross-validated by document. The rules are written for clinical notes and don't
# follow BioScope's convention for scopes, so they are only a floor here.
version: 1
title: Cues and scopes of negation and uncertainty
task: negation
dataset: bioscope
algorithms:
  rules: {method: rules}
  learned: {method: crf, treebank: ud-en}
protocol: {folds: 10}
published:
  - source: Agarwal and Yu 2010, and Zhou et al. 2010
    corpus: BioScope and CoNLL-2010
    columns: [system, negation cue F1, negation scope F1, uncertainty sentence F1]
    rows: [[CRF, "97", "85", "86.3"]]
  - source: Velupillai 2009, Paper III, section 4.2
    corpus: 7,900 sentences of Swedish assessments
    columns: ["", certain, uncertain, negated, undefined]
    rows: [[share of expressions, 77%, 16%, 12%, 7%]]
synthetic:
  dataset: {name: synthetic-assertions, categories: [clinic]}
  algorithms.learned: {method: crf}
