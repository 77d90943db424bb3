// Package protocol divides documents into training and test parts, the same for all systems.
package protocol

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/tenfold/tenfold/methods/split"
	"github.com/tenfold/tenfold/runner/internal/input"
	"github.com/tenfold/tenfold/runner/internal/job"
	"github.com/tenfold/tenfold/runner/internal/score"
	"github.com/tenfold/tenfold/runner/internal/spec"
	"github.com/tenfold/tenfold/runner/internal/store"
	"github.com/tenfold/tenfold/runner/internal/table"
	"github.com/tenfold/tenfold/runner/internal/task"
)

// Settings is the key protocol of a task that trains.
type Settings struct {
	Folds      int       `json:"folds" default:"10" min:"2" max:"1000" doc:"The number of folds."`
	Repeats    int       `json:"repeats" default:"1" min:"1" max:"100" doc:"How many times to draw the folds."`
	Stratify   bool      `json:"stratify" doc:"Spread each label evenly over the folds."`
	FoldsFile  spec.Path `json:"folds_file,omitzero" doc:"A table of id, fold and optionally repeat, such as another run's folds.csv."`
	Only       []int     `json:"only,omitempty" min:"1" doc:"The folds to test on, if not all."`
	spec.Place `json:"-"`
}

// Check implements spec.Checker.
func (s *Settings) Check() error {
	if s.FoldsFile.Given != "" && s.Stratify {
		return errors.New("stratify does not apply with folds_file, which fixes the folds")
	}
	return nil
}

// Key returns the settings that decide what one fold holds.
func (s Settings) Key() Settings {
	s.Repeats, s.Only = 0, nil
	return s
}

// A Split is one test fold.
type Split struct {
	Repeat, Fold int
	of           []int // each document's fold in this repeat
}

// Parts returns the training and the test documents, in ascending order.
func (s Split) Parts() (train, test []int32) {
	for i, fold := range s.of {
		if fold == s.Fold {
			test = append(test, int32(i))
		} else {
			train = append(train, int32(i))
		}
	}
	return train, test
}

// Folds is the outcome of a protocol.
type Folds struct {
	Splits []Split
	// Groups numbers the documents that must stay together, or is nil.
	Groups []int32
	Design score.Design
	// Note says what was done, for the footer.
	Note    string
	repeats [][]int
}

// Make draws or reads the folds. labels may be nil.
func (s Settings) Make(data *input.Data, labels [][]int32, seed int64) (_ *Folds, err error) {
	f := &Folds{Groups: data.Patients()}
	kind := "random"
	if s.FoldsFile.Given != "" {
		kind = "given"
		f.repeats, err = s.read(data, f.Groups)
	} else {
		if s.Stratify {
			kind = "stratified"
		}
		f.repeats, err = s.draw(len(data.Documents), f.Groups, labels, seed)
	}
	if err != nil {
		return nil, err
	}
	folds := 0
	for r, of := range f.repeats {
		present := slices.Compact(slices.Sorted(slices.Values(of)))
		folds = len(present)
		for _, fold := range s.Only {
			if !slices.Contains(present, fold) {
				return nil, s.Errorf("only", "there is no fold %d among the %d", fold, folds)
			}
		}
		for _, fold := range present {
			if len(s.Only) == 0 || slices.Contains(s.Only, fold) {
				f.Splits = append(f.Splits, Split{r + 1, fold, of})
			}
		}
	}
	f.Design.TestOverTrain = 1 / float64(folds-1)
	f.Note = s.describe(f, kind, folds)
	return f, nil
}

func (s Settings) draw(n int, groups []int32, labels [][]int32, seed int64) ([][]int, error) {
	repeats := make([][]int, s.Repeats)
	for r := range repeats {
		o := split.Options{Folds: s.Folds, Seed: job.Seed(seed, "folds", r+1, 0), Groups: groups}
		if s.Stratify {
			o.Labels = labels
		}
		of, err := split.Folds(n, o)
		if err != nil {
			return nil, s.Errorf("folds", "%w", err)
		}
		for i := range of {
			of[i]++
		}
		repeats[r] = of
	}
	return repeats, nil
}

func (s Settings) describe(f *Folds, kind string, folds int) string {
	note := fmt.Sprintf("%d %s folds", folds, kind)
	if tested := len(f.Splits) / len(f.repeats); tested < folds {
		note = fmt.Sprintf("%d of %s", tested, note)
	}
	if len(f.repeats) > 1 {
		note += fmt.Sprintf(", repeated %d times", len(f.repeats))
	}
	if f.Groups != nil {
		note += ", each patient in one fold"
	}
	if len(f.Splits) == 1 {
		return "Scored on " + note + "."
	}
	return "Mean ± sd over " + note + "."
}

// File returns folds.csv.
func (f *Folds) File(data *input.Data) store.File {
	return task.Private(task.CSV("folds.csv", []string{"id", "fold", "repeat"}, func(yield func([]string) bool) {
		for r, of := range f.repeats {
			for i, fold := range of {
				if !yield([]string{data.Documents[i].ID, table.Ordinal(fold), strconv.Itoa(r + 1)}) {
					return
				}
			}
		}
	}))
}
