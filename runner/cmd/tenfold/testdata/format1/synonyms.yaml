version: 1
task: synonyms
dataset: synthetic-records
algorithms: {svd: {method: svd, dimensions: 8}}
