# Paper III, Table 1, needs a hospital's structured columns, so this runs on synthetic records.
version: 1
title: Synthetic Swedish records
task: profile
dataset:
  name: synthetic-records
  patient: patient
  categories: [gender, clinic, heading]
reference: synthetic-news
titles: synthetic-diagnoses
word_lists: [sv-words, icd10se]
published:
  - source: Velupillai 2009, Paper III, Table 1
    corpus: five months of the Stockholm EPR Corpus
    columns: ["", count, share]
    rows:
      - [men, "188,238", 46%]
      - [women, "219,906", 54%]
      - [tokens a record, "269", ""]
      - [free-text categories used, "2,631", 43%]
      - [codes used, "16,211", 46%]
      - [without a code, "138,890", 34%]
      - [clinics, "888", ""]
synthetic:
  word_lists: []
