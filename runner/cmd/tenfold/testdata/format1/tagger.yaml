version: 1
task: deidentify
dataset: {path: synthetic-towns.jsonl, language: sv}
algorithms: {crf: {method: crf}}
protocol: {folds: 2}
