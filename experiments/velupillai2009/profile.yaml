# Paper III, section 3, on the largest public Swedish text of the catalogue. It has no
# patients or codes: profile-records.yaml shows the whole of Table 1 on synthetic records.
version: 1
title: Riksdag interpellations against general Swedish
task: profile
dataset: riksdag-all
reference: ud-sv
word_lists: sv-words
published:
  - source: Velupillai 2009, Paper III, Table 2
    corpus: the Stockholm EPR Corpus and PAROLE
    columns: ["", Stockholm EPR, PAROLE]
    rows:
      - [tokens, "109,663,052", "18,765,888"]
      - [types, "853,341", "550,766"]
      - [types seen once, 55%, 53%]
      - [types seen twice, 13%, 14%]
      - [types seen three times, 6%, 7%]
      - [types seen under 10 times, 86%, 87%]
      - [types seen over 100 times, 4%, 2%]
      - ["mean token length, seen once", "11.76", "12.70"]
      - ["mean token length, seen over 100 times", "8.919", "7.553"]
      - ["mean token length, seen over 100,000 times", "3.909", "2.864"]
      - ["mean token length, all", "5.478", "5.440"]
      - [matching tokens, 89.1%, ""]
      - [matching types, 14.2%, ""]
synthetic:
  title: Synthetic records against synthetic news
  dataset: {name: synthetic-records, patient: patient}
  reference: synthetic-news
  word_lists: []
