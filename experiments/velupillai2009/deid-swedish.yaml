# Paper IV's sweep over the sizes of its lists, and the tagger. No Swedish clinical set is
# public, so this is news. Settings were chosen on the last fifth of train, called dev:
# --set protocol.split='{column: split, train: [train], test: [dev]}'
version: 1
title: Persons and places in Swedish news
task: deidentify
dataset: sv-ner
gazetteers: {names: [sv-names, sv-words], common: sv-words, medical: icd10se}
groups:
  persons: [PER, names]
  places: [LOC, Street_Address, Town, County, Municipality]
algorithms:
  crf: {method: crf}
  rules: {method: rules, names: {sweep: [1000, 10000, 100000]}, common_words: {sweep: [0, 5000, 50000]}}
protocol:
  split: {column: split, train: [train, dev], test: [test]}
metrics: [micro_precision, micro_recall, micro_f1, persons_f1, places_f1, covered]
table: {metrics: [persons_f1, places_f1, covered]}
published:
  - source: Velupillai 2009, Paper IV, section 3.2
    corpus: 100 Swedish records, with all tags
    columns: [system, precision, recall, F1]
    rows: [[Deid-Swe, 3 to 9, 56 to 76, 4 to 16]]
synthetic:
  title: Persons and places in synthetic Swedish records
  dataset: synthetic-phi
  gazetteers: {}
  groups: {persons: [names], places: [locations]}
  algorithms.rules: {method: rules}
