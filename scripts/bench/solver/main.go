// Command solver times the SVM solver beside LIBLINEAR, on one core. Both get OHSUMED
// as log tf-idf, with hinge loss, C = 1, a bias of 1 and a tolerance of 0.1.
package main

import (
	"context"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tenfold/tenfold/datasets/catalogue"
	"github.com/tenfold/tenfold/internal/parallel"
	"github.com/tenfold/tenfold/methods/features"
	"github.com/tenfold/tenfold/methods/linear"
	"github.com/tenfold/tenfold/methods/sparse"
	"github.com/tenfold/tenfold/methods/text"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func load(ctx context.Context) (x *sparse.Matrix, positives [][]int32) {
	documents := must(must(catalogue.Lookup("ohsumed")).Corpus(must(catalogue.Root()), catalogue.Options{})).Documents
	counts := []*features.Counts{must(features.Count(ctx, len(documents), func() func(int, *features.Bag) {
		return func(i int, bag *features.Bag) {
			for _, word := range text.Words(documents[i].Text) {
				bag.Add(word, 1)
			}
		}
	}))}
	rows := map[string][]int32{}
	for i, d := range documents {
		for _, label := range d.Labels {
			rows[label] = append(rows[label], int32(i))
		}
	}
	for _, label := range slices.Sorted(maps.Keys(rows)) {
		positives = append(positives, rows[label])
	}
	return must(must(features.Fit(counts, features.Options{Weighting: features.LogTFIDF, MinDF: 2, Unit: true})).Vectors(ctx, counts)), positives
}

func sign(positives []int32, i int) float64 {
	if _, is := slices.BinarySearch(positives, int32(i)); is {
		return 1
	}
	return -1
}

// objective is the primal's value. The last weight is the bias.
func objective(x *sparse.Matrix, positives []int32, w []float64) (sum float64) {
	for _, v := range w {
		sum += v * v / 2
	}
	for i := range x.Rows() {
		score := w[len(w)-1]
		for _, e := range x.Row(i) {
			score += w[e.Column] * float64(e.Value)
		}
		sum += max(0, 1-sign(positives, i)*score)
	}
	return sum
}

func fastest(do func()) time.Duration {
	best := time.Hour
	for range 3 {
		start := time.Now()
		do()
		best = min(best, time.Since(start))
	}
	return best
}

// liblinear returns its weights, and its time less that of a run that stops after one pass.
func liblinear(dir string, x *sparse.Matrix, positives []int32) (w []float64, took time.Duration) {
	var data []byte
	for i := range x.Rows() {
		data = fmt.Appendf(data, "%+g", sign(positives, i))
		for _, e := range slices.SortedFunc(slices.Values(x.Row(i)), func(a, b sparse.Entry) int { return int(a.Column - b.Column) }) {
			data = fmt.Appendf(data, " %d:%g", e.Column+1, e.Value)
		}
		data = append(data, '\n')
	}
	file, model := filepath.Join(dir, "data"), filepath.Join(dir, "model")
	must(0, os.WriteFile(file, data, 0o666))
	train := func(tolerance string) time.Duration {
		return fastest(func() {
			must(exec.Command("liblinear-train", "-q", "-s", "3", "-B", "1", "-e", tolerance, file, model).Output())
		})
	}
	reading := train("1e9")
	took = train("0.1") - reading
	head, weights, _ := strings.Cut(string(must(os.ReadFile(model))), "\nw\n")
	for value := range strings.FieldsSeq(weights) {
		if w = append(w, must(strconv.ParseFloat(value, 64))); strings.Contains(head, "label -1") {
			w[len(w)-1] *= -1
		}
	}
	return w, took
}

func main() {
	ctx, dir := parallel.With(context.Background(), 1), must(os.MkdirTemp("", "solver"))
	defer func() { _ = os.RemoveAll(dir) }()
	x, positives := load(ctx)
	var m *linear.Model
	ours := fastest(func() { m = must(linear.Train(ctx, x, positives, linear.Options{})) })
	var theirs time.Duration
	worst := math.Inf(-1)
	for label, rows := range positives {
		weights, bias := m.Weights(label)
		w := append(make([]float64, x.Columns()), float64(bias))
		for _, e := range weights {
			w[e.Column] = float64(e.Value)
		}
		peer, took := liblinear(dir, x, rows)
		theirs, worst = theirs+took, max(worst, objective(x, rows, w)/objective(x, rows, peer)-1)
	}
	fmt.Printf("solver: Tenfold %.2f s, LIBLINEAR %.2f s less its reading, %.1fx. At worst, Tenfold's objective differs by %+.2f%%.\n",
		ours.Seconds(), theirs.Seconds(), theirs.Seconds()/ours.Seconds(), 100*worst)
}
