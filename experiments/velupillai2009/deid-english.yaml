# The English rules, developed on the odd queries and scored on the even.
# To see the odd: --set protocol.split.test=[odd]
version: 1
title: Identifiers in ASQ-PHI's synthetic clinical queries
task: deidentify
dataset: asq-phi
gazetteers: {names: en-names, common: ud-en, medical: mesh}
algorithms:
  rules: {method: rules}
protocol:
  split: {column: half, test: [even]}
metrics: [covered, leaking, over_masked, token_precision, token_recall]
synthetic:
  title: Identifiers in synthetic Swedish records
  dataset: synthetic-phi
  gazetteers: {}
  protocol.split: {column: split, test: [test]}
