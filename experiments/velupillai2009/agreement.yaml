# Paper IV's measures on the only public Knowtator project with two annotators.
version: 1
title: Gene Ontology annotations in Knowtator
task: agreement
dataset: knowtator
annotators: [Mike Bada, Kristin Garcia]
published:
  - source: Knowtator's own reports
    corpus: the same annotations
    columns: [matcher, matched, second only, first only]
    rows: [[span, "192", "4", "68"], [class, "175", "21", "85"], [class-and-span, "174", "22", "86"]]
synthetic:
  title: Synthetic Swedish records, two simulated annotators
  dataset: synthetic-phi-annotated
  annotators: [sim1, sim2]
  published: []
