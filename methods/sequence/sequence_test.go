package sequence

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func input(symbols string) *Input {
	in := new(Input)
	for _, c := range symbols {
		in.Add(0, KeyOf(string(c)))
		in.Next()
	}
	return in
}

func TestDecodingEqualsEnumeration(t *testing.T) {
	for seed := range uint64(50) {
		random, m := rand.New(rand.NewPCG(seed, 0)), new(Model)
		in := input("abcd")
		m.init([]string{"x", "y", "z"}, in.keys)
		for at := range 12 {
			*m.weights.At(at/3, at%3) = float32(random.NormFloat64() * 4)
		}
		for at := range m.transitions {
			m.transitions[at] = float32(random.Float64()*12 - 6)
		}
		m.exponentiate()
		var marginals [4][3]float64
		var best []int32
		total, most := 0.0, 0.0
		for code := range int32(81) {
			path, score := []int32{code % 3, code / 3 % 3, code / 9 % 3, code / 27}, 0.0
			for at, y := range path {
				if score += float64(*m.weights.At(at, int(y))); at > 0 {
					score += float64(m.transitions[path[at-1]*3+y])
				}
			}
			p := math.Exp(score)
			for at, y := range path {
				marginals[at][y] += p
			}
			if total += p; p > most {
				best, most = path, p
			}
		}
		if got := m.Label(in, nil); !slices.Equal(got, best) {
			t.Errorf("seed %d: labels %v, want %v", seed, got, best)
		}
		for at, doubt := range m.Doubt(in) {
			if want := 1 - slices.Max(marginals[at][:])/total; math.Abs(float64(doubt)-want) > 1e-3 {
				t.Errorf("seed %d, position %d: doubt %g, want %g", seed, at, doubt, want)
			}
		}
	}
}

// A dot takes the label of the last letter, which only transitions can learn.
func TestTransitionsAreLearnedAndSaved(t *testing.T) {
	examples := slices.Repeat([]Example{{input("a..."), []int32{0, 0, 0, 0}}, {input("b..."), []int32{1, 1, 1, 1}}}, 20)
	m, err := Train(t.Context(), examples, []string{"A", "B"}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	data, _ := m.MarshalBinary()
	loaded := new(Model)
	if err := loaded.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	if got := loaded.Label(input("b..?"), nil); !slices.Equal(got, []int32{1, 1, 1, 1}) || !slices.Equal(loaded.Label(input("a.."), nil), []int32{0, 0, 0}) {
		t.Errorf("got %v", got)
	}
	if got := loaded.Label(input("a."), []float32{-100, 0}); !slices.Equal(got, []int32{1, 1}) {
		t.Errorf("with a bias, got %v", got)
	}
	if new(Model).UnmarshalBinary(data[:len(data)/2]) == nil {
		t.Error("half a model was accepted")
	}
}
