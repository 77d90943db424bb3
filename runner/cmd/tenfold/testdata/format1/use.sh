#!/usr/bin/env bash
# Uses each file that a build of format 1 stored. used.txt holds what that build printed.
set -euo pipefail
for coder in flat top-down space evidence; do
  tenfold predict "$coder.bin" --text 'A high fever, but no cough.' --top 2 --explain
done
tenfold neighbours synonyms.bin yrsel --top 3
tenfold annotate --model negation.bin --text 'There is no pneumonia.'
tenfold redact --model tagger.bin --text 'Flyttade till Kiruna 1999.'
tenfold compare first second
for experiment in *.yaml; do
  tenfold check "$experiment" >/dev/null
done
