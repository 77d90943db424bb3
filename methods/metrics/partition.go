package metrics

import (
	"math"
	"slices"
)

// A Contingency counts documents by cluster and category.
type Contingency struct {
	n                    float64
	clusters, categories []float64
	cells                []cell // by cluster, then category
}

type cell struct {
	cluster, category int32
	n                 float64
}

// Cross counts the documents, leaving out those whose cluster or category is
// negative. If none remains, every measure is NaN.
func Cross(clusters, categories []int32) *Contingency {
	c := new(Contingency)
	pairs := make([]int64, 0, len(clusters))
	for i, cluster := range clusters {
		if cluster >= 0 && categories[i] >= 0 {
			pairs = append(pairs, int64(cluster)<<32|int64(categories[i]))
		}
	}
	slices.Sort(pairs)
	count := func(margin *[]float64, at int32) {
		for int(at) >= len(*margin) {
			*margin = append(*margin, 0)
		}
		(*margin)[at]++
	}
	for i, pair := range pairs {
		if i == 0 || pair != pairs[i-1] {
			c.cells = append(c.cells, cell{cluster: int32(pair >> 32), category: int32(pair)})
		}
		c.cells[len(c.cells)-1].n++
		count(&c.clusters, int32(pair>>32))
		count(&c.categories, int32(pair))
	}
	c.n = float64(len(pairs))
	return c
}

// MI returns the mutual information in bits: Σ m/n × log₂(m n / (n_i n_j)).
func (c *Contingency) MI() float64 {
	sum := 0.0
	for _, m := range c.cells {
		sum += m.n * math.Log2(m.n*c.n/(c.clusters[m.cluster]*c.categories[m.category]))
	}
	return max(0, sum/c.n)
}

// Entropies returns the entropy in bits of the clusters' sizes and of the categories'.
func (c *Contingency) Entropies() (clusters, categories float64) {
	entropy := func(sizes []float64) (sum float64) {
		for _, size := range sizes {
			if size > 0 {
				sum += size * math.Log2(c.n/size)
			}
		}
		return sum / c.n
	}
	return entropy(c.clusters), entropy(c.categories)
}

// NMI returns MI over the arithmetic mean of the two entropies. It is NaN for
// one cluster against one category.
func (c *Contingency) NMI() float64 {
	a, b := c.Entropies()
	return c.MI() / ((a + b) / 2)
}

// Entropy returns the mean entropy of the categories within a cluster, in bits,
// weighted by the clusters' sizes.
func (c *Contingency) Entropy() float64 {
	_, categories := c.Entropies()
	return max(0, categories-c.MI())
}

// Purity returns the share of documents that are in their cluster's largest category.
func (c *Contingency) Purity() float64 {
	largest, sum := make([]float64, len(c.clusters)), 0.0
	for _, m := range c.cells {
		largest[m.cluster] = max(largest[m.cluster], m.n)
	}
	for _, n := range largest {
		sum += n
	}
	return sum / c.n
}

// AdjustedRand returns Hubert and Arabie's (1985) index: 0 by chance and 1 at
// best. It is NaN where chance is already perfect.
func (c *Contingency) AdjustedRand() float64 {
	pairs := func(sizes ...float64) (sum float64) {
		for _, n := range sizes {
			sum += n * (n - 1) / 2
		}
		return sum
	}
	both := 0.0
	for _, m := range c.cells {
		both += pairs(m.n)
	}
	a, b := pairs(c.clusters...), pairs(c.categories...)
	expected := a * b / pairs(c.n)
	return (both - expected) / ((a+b)/2 - expected)
}

// BestMI returns the bound of Velupillai 2009, Paper I, section 7: log₂(κγ)/2.
// No clustering reaches it unless both have as many parts, all of one size.
func BestMI(categories, clusters int) float64 {
	return math.Log2(float64(categories)*float64(clusters)) / 2
}

// AgainstWords returns the paper's equations 2 and 3, as its tables print them:
// the gain over the word baseline as a share of that baseline (MI_word), and as
// a share of the largest possible gain (MI_imp). Each is NaN if that share is of 0.
func AgainstWords(mi, words, best float64) (word, improvement float64) {
	share := func(whole float64) float64 {
		if whole < 1e-12 {
			return math.NaN()
		}
		return (mi - words) / whole
	}
	return share(words), share(best - words)
}
