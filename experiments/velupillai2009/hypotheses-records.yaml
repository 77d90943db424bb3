# Paper III, section 4.1: the same method on assessments in patient records, where
# it suggested that women have brittle bones more often. No such records are
# public, so these are synthetic, and the effect is planted.
version: 1
title: Synthetic Swedish assessments against gender
task: explore
seed: 1
dataset:
  name: synthetic-records
  patient: patient
  categories: [gender]
  where: {heading: Bedömning}
features:
  words: [unigrams: {stem: true, stopwords: drop, compounds: split, negated: drop}]
algorithms:
  kmeans: {method: kmeans, k: {sweep: [10, 15, 20]}}
