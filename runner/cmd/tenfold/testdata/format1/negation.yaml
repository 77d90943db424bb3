version: 1
task: negation
dataset: synthetic-assertions
algorithms: {crf: {method: crf}}
