# A synthetic Swedish occupation survey, to try `tenfold explore` on. Farmers smoke
# less and drivers more. Care workers smoke less only because most are women.
title: Synthetic occupation survey
task: explore
dataset: {name: synthetic-survey, categories: [smoker, gender, age]}
answers:
  age: {bins: [55, 70]}
confounders: [gender]
algorithms:
  kmeans: {method: kmeans, k: {sweep: [8, 10, 12]}}
