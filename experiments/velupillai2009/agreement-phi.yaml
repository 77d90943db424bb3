# Paper IV, Tables 1 to 5. The paper's records are not public, so this shows the method alone.
version: 1
title: Synthetic Swedish records, three simulated annotators
task: agreement
dataset: synthetic-phi-annotated
disagreements: true
published:
  - source: Velupillai 2009, Paper IV, the average rows of Tables 1 to 5
    corpus: 100 Swedish records with three annotators
    columns: [table, micro precision, micro recall, micro F1, macro precision, macro recall, macro F1]
    rows:
      - ["1: spans, all tags", "0.61", "0.55", "0.58", "0.36", "0.31", "0.32"]
      - ["2: classes, all tags", "0.69", "0.62", "0.65", "0.43", "0.36", "0.38"]
      - ["3: spans, names", "0.88", "0.74", "0.80", "0.59", "0.53", "0.55"]
      - ["4: spans, locations", "0.29", "0.33", "0.29", "0.40", "0.38", "0.39"]
      - ["5: classes, locations", "0.49", "0.56", "0.48", "0.49", "0.47", "0.47"]
