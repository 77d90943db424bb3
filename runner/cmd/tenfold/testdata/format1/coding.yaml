version: 1
task: classify
dataset: {path: synthetic.jsonl, id: id, patient: patient, taxonomy: icd9, language: en}
features:
  all: [unigrams: {stem: true, negated: mark}, bigrams, phrases, concepts: {lexicon: synthetic-terms}]
representations:
  tfidf: {weighting: log-tfidf}
algorithms:
  flat: {c: {tune: [1, 10]}, at_least_one: true}
  top-down: {strategy: top-down, decoding: recover, c: 10}
  space: {method: random-indexing, dimensions: 64, labels: 1}
  evidence: {method: evidence}
protocol: {folds: 2, inner_folds: 2}
