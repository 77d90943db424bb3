package sequence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tenfold/tenfold/methods/internal/panel"
	"github.com/tenfold/tenfold/methods/sparse"
)

// An Example is a sequence with the right label of each position.
type Example struct {
	Input  *Input
	Labels []int32
}

// Options are the settings of Train.
type Options struct {
	// Epochs is the number of passes over the examples. Zero means 10.
	Epochs int
	// MinCount drops the features that occur less often.
	MinCount int
	// Dropout is the share of features hidden at each visit, which regularises.
	Dropout float64
	// Margin is added to the score of every wrong label in training (Gimpel and Smith 2010).
	Margin float64
	Seed   uint64
}

// MaxLabels is the limit on the labels of one model.
const MaxLabels = 512

const (
	rate = 0.4
	// settled is the error below which a position updates nothing.
	settled = 0.01
	// batch is the number of sequences between updates of the transitions.
	batch = 8
)

// Train minimises the negative log-likelihood of the examples by stochastic
// gradient descent, with an AdaGrad rate for each feature (Duchi et al. 2011)
// that also falls linearly over the epochs. It runs a fixed number of epochs.
func Train(ctx context.Context, examples []Example, labels []string, o Options) (*Model, error) {
	o.Epochs = cmp.Or(o.Epochs, 10)
	if len(labels) == 0 || len(labels) > MaxLabels || o.Dropout < 0 || o.Dropout >= 1 {
		return nil, fmt.Errorf("%d labels and a dropout of %g: want 1 to %d labels, and a dropout from 0 to below 1", len(labels), o.Dropout, MaxLabels)
	}
	for _, e := range examples {
		if len(e.Labels) != e.Input.Len() || slices.ContainsFunc(e.Labels, func(y int32) bool { return y < 0 || int(y) >= len(labels) }) {
			return nil, errors.New("an example needs one known label for each position")
		}
	}
	m := new(Model)
	m.init(slices.Clone(labels), frequentKeys(examples, o.MinCount))
	m.exponentiate()
	inputs := make([]encoded, len(examples))
	for i, e := range examples {
		inputs[i].entries = make([]sparse.Entry, 0, len(e.Input.keys))
		inputs[i].fill(e.Input, m.rows)
	}
	n := len(labels)
	t := &trainer{
		Model: m, Options: o, random: rand.New(rand.NewPCG(o.Seed, 1)), squares: make([]float32, len(m.keys)),
		pairs: panel.NewWide(n, n), gold: make([]float32, n*n), pairSquares: make([]float32, n*n), step: make([]float32, m.weights.Stride()),
	}
	for epoch := range o.Epochs {
		t.rate = rate * float32(o.Epochs-epoch) / float32(o.Epochs)
		for k, i := range t.random.Perm(len(examples)) {
			if t.learn(&inputs[i], examples[i].Labels); k%batch == batch-1 || k == len(examples)-1 {
				if t.updateTransitions(); ctx.Err() != nil {
					return nil, ctx.Err()
				}
			}
		}
	}
	return m.pruned(t.squares), nil
}

// frequentKeys returns the keys by falling frequency, so that hot rows share cache lines.
func frequentKeys(examples []Example, least int) []Key {
	type counted struct {
		key Key
		n   int
	}
	var all []counted
	at := map[Key]int32{}
	for _, e := range examples {
		for _, k := range e.Input.keys {
			i, seen := at[k]
			if !seen {
				i, all = int32(len(all)), append(all, counted{key: k})
				at[k] = i
			}
			all[i].n++
		}
	}
	all = slices.DeleteFunc(all, func(c counted) bool { return c.n < least })
	slices.SortFunc(all, func(a, b counted) int { return cmp.Or(b.n-a.n, cmp.Compare(a.key, b.key)) })
	keys := make([]Key, len(all))
	for i, c := range all {
		keys[i] = c.key
	}
	return keys
}

// pruned returns the model without the features that were never updated.
func (m *Model) pruned(squares []float32) *Model {
	var keys []Key
	for row, k := range m.keys {
		if squares[row] > 0 {
			keys = append(keys, k)
		}
	}
	small := new(Model)
	small.init(m.labels, keys)
	for row, k := range keys {
		for i, p := range m.weights {
			copy(small.weights[i].Feature(int32(row)), p.Feature(m.rows[k]))
		}
	}
	copy(small.transitions, m.transitions)
	small.exponentiate()
	return small
}

type trainer struct {
	*Model
	Options
	random *rand.Rand
	rate   float32
	l      lattice
	// squares and pairSquares are AdaGrad's sums, for features and transitions.
	squares, pairSquares []float32
	// The expected count of a transition is pairs times its exponential.
	pairs      panel.Wide
	gold, step []float32
}

// hide copies an input into the lattice, less the features that drop out.
func (t *trainer) hide(in *encoded) {
	out, limit, scale := &t.l.input, uint32(t.Dropout*math.MaxUint32), float32(1/(1-t.Dropout))
	out.entries, out.ends = slices.Grow(out.entries[:0], len(in.entries))[:len(in.entries)], out.ends[:0]
	state, n := t.random.Uint64(), 0
	for position := range in.ends {
		for _, e := range in.at(position) {
			state = state*6364136223846793005 + 1442695040888963407
			out.entries[n] = sparse.Entry{Column: e.Column, Value: scale}
			if uint32(state>>32) >= limit {
				n++
			}
		}
		out.ends = append(out.ends, int32(n))
	}
}

func (t *trainer) learn(in *encoded, gold []int32) {
	l := &t.l
	t.hide(in)
	l.resize(t.Model, len(gold))
	for position, y := range gold {
		t.weights.Dot(l.input.at(position), l.scores[position*l.stride:])
		l.row(l.scores, position)[y] -= float32(t.Margin)
	}
	l.marginals(t.Model)
	wrong := func(position int) bool { return l.row(l.scores, position)[gold[position]] < 1-settled }
	for position, y := range gold {
		if position > 0 && (wrong(position) || wrong(position-1)) {
			t.countTransition(position, gold)
		}
		if !wrong(position) {
			continue
		}
		square := float32(0)
		for other, p := range l.row(l.scores, position) {
			if t.step[other] = -p; other == int(y) {
				t.step[other]++
			} else if p < 1e-6 {
				t.step[other] = 0
			}
			square += float32(t.step[other] * t.step[other])
		}
		features := l.input.at(position)
		for k, e := range features {
			t.squares[e.Column] += square
			features[k].Value = t.rate / float32(math.Sqrt(float64(t.squares[e.Column])+0.1))
		}
		t.weights.Add(features, t.step)
	}
}

// countTransition adds the expected and the gold transitions into a position.
func (t *trainer) countTransition(position int, gold []int32) {
	l := &t.l
	before, beta := l.row(l.alpha, position-1), l.row(l.beta, position)
	t.forward.Dot(l.carry(before, 1), t.step)
	total := float32(0)
	for y, b := range beta {
		total += float32(t.step[y] * b)
	}
	clear(t.step)
	copy(t.step, beta)
	t.pairs.Add(l.carry(before, 1/total), t.step)
	t.gold[int(gold[position-1])*l.labels+int(gold[position])]++
}

func (t *trainer) updateTransitions() {
	n := len(t.labels)
	for at := range t.transitions {
		expected := t.pairs.At(at/n, at%n)
		g := t.gold[at] - float32(*expected**t.forward.At(at/n, at%n))
		if *expected, t.gold[at] = 0, 0; g > -1e-4 && g < 1e-4 {
			continue
		}
		t.pairSquares[at] += float32(g * g)
		score := t.transitions[at] + t.rate*g/float32(math.Sqrt(float64(t.pairSquares[at])+0.1))
		t.transitions[at] = min(max(score, -longestTransition), longestTransition)
		e := float32(math.Exp(float64(t.transitions[at])))
		*t.forward.At(at/n, at%n), *t.backward.At(at%n, at/n) = e, e
	}
}
