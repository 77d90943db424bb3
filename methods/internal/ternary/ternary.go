// Package ternary makes the index vectors of random indexing (Kanerva et al. 2000).
package ternary

import (
	"math"
	"math/rand/v2"
)

// Marks is the number of an index vector's values that are not 0. Half are 1, and half −1.
const Marks = 8

// Add adds weight times the index vector of an item to sum, whose length is the dimension.
func Add(sum []float32, item int32, weight float32, seed uint64) {
	var random rand.PCG
	random.Seed(seed, uint64(item))
	for range Marks {
		sum[random.Uint64()%uint64(len(sum))] += weight
		weight = -weight
	}
}

// Cosine compares a unit vector with the index vector of an item.
func Cosine(vector []float32, item int32, seed uint64) (dot float32) {
	var random rand.PCG
	random.Seed(seed, uint64(item))
	for range Marks / 2 {
		dot += vector[random.Uint64()%uint64(len(vector))]
		dot -= vector[random.Uint64()%uint64(len(vector))]
	}
	return dot / float32(math.Sqrt(Marks))
}
