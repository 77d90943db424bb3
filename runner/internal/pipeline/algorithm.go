package pipeline

import (
	"cmp"
	"errors"

	"github.com/tenfold/tenfold/methods/hierarchy"
	"github.com/tenfold/tenfold/methods/linear"
	"github.com/tenfold/tenfold/runner/internal/input"
	"github.com/tenfold/tenfold/runner/internal/spec"
)

// An Algorithm says how vectors become codes: a learner gives scores, and a rule decodes them.
type Algorithm struct {
	Method         string          `json:"method" default:"svm" enum:"svm,logistic,naive-bayes,most-frequent,random-indexing,evidence" doc:"The learner."`
	Strategy       string          `json:"strategy" default:"flat" enum:"flat,top-down" for:"method=svm,logistic,naive-bayes" doc:"One classifier for each code, or one for each node of the taxonomy."`
	C              float64         `json:"c" default:"1" above:"0" max:"1000000" for:"method=svm,logistic" doc:"The weight of the loss against the penalty."`
	Penalty        string          `json:"penalty" default:"l2" enum:"l2,l1" for:"method=svm" doc:"The penalty on the weights. l1 keeps few of them, and implies squared hinge."`
	Loss           string          `json:"loss" default:"hinge" enum:"hinge,squared-hinge" for:"method=svm" doc:"The loss."`
	Tolerance      float64         `json:"tolerance" default:"0.1" min:"0.000001" for:"method=svm,logistic" doc:"The solver's stopping threshold."`
	Smoothing      float64         `json:"smoothing" default:"1" above:"0" for:"method=naive-bayes" doc:"What is added to every count."`
	Labels         int             `json:"labels,omitempty" min:"1" for:"method=most-frequent,random-indexing" doc:"How many labels every document gets. The default is 1 for most-frequent, and 10 for random-indexing."`
	Dimensions     int             `json:"dimensions" default:"4000" min:"8" max:"65536" for:"method=random-indexing" doc:"The length of a vector."`
	Titles         []input.Lexicon `json:"titles,omitempty" for:"method=random-indexing,evidence" doc:"Titles of codes, such as icd10, icd10se or {path: FILE}. A code with a title can be suggested without training documents."`
	Threshold      float64         `json:"threshold" doc:"The score above which a classifier says yes. The default is 0."`
	TuneThresholds string          `json:"tune_thresholds" default:"none" enum:"none,global,node" doc:"Choose one threshold, or one for each code or node, inside the training fold."`
	AtLeastOne     bool            `json:"at_least_one" doc:"Give a document that would get no code its best one."`
	Decoding       string          `json:"decoding" default:"strict" enum:"strict,recover" for:"strategy=top-down" doc:"With recover, the taxonomy only proposes codes, and each code's flat classifier decides."`
	Slack          float64         `json:"slack" default:"0.5" min:"0" for:"decoding=recover" doc:"How far below 0 an ancestor may score and still be entered."`
	spec.Place     `json:"-"`
}

// Check implements spec.Checker.
func (a *Algorithm) Check() error {
	if a.Penalty == "l1" {
		if a.Given("loss") && a.Loss == "hinge" {
			return errors.New("penalty: l1 needs loss: squared-hinge")
		}
		a.Loss = "squared-hinge"
	}
	if a.Given("threshold") && a.TunesThresholds() {
		return errors.New("give threshold or tune_thresholds, not both")
	}
	return nil
}

// TopDown reports whether the algorithm needs a taxonomy.
func (a Algorithm) TopDown() bool { return a.Strategy == "top-down" }

// Recovers reports whether a flat model has the last word after the taxonomy.
func (a Algorithm) Recovers() bool { return a.Decoding == "recover" }

// TunesThresholds reports whether the rule comes from inner folds.
func (a Algorithm) TunesThresholds() bool { return a.TuneThresholds != "none" }

// A Learner is what decides one trained model.
type Learner struct {
	options linear.Options
	topDown bool
}

// Learners returns the model that decides, and then the filter if there is one.
func (a Algorithm) Learners() []Learner {
	o := linear.Options{C: a.C, Tolerance: a.Tolerance, Smoothing: a.Smoothing}
	switch {
	case a.Suggests():
		return nil
	case a.Method == "logistic":
		o.Method = linear.Logistic
	case a.Method == "naive-bayes":
		o.Method = linear.NaiveBayes
	case a.Method == "most-frequent":
		o.Method = linear.Prior
	case a.Penalty == "l1":
		o.Method = linear.SparseSquaredHinge
	case a.Loss == "squared-hinge":
		o.Method = linear.SquaredHinge
	}
	if a.Recovers() {
		return []Learner{{o, false}, {o, true}}
	}
	return []Learner{{o, a.TopDown()}}
}

func (a Algorithm) rule() hierarchy.Rule {
	r := hierarchy.Rule{Threshold: float32(a.Threshold)}
	switch {
	case a.Method == "most-frequent":
		r.AtLeast = cmp.Or(a.Labels, 1)
	case a.Method == "random-indexing":
		r.AtLeast = cmp.Or(a.Labels, 10)
	case a.AtLeastOne:
		r.AtLeast = 1
	}
	return r
}

// thresholds returns the values that tune_thresholds tries, nearest to 0 first.
func (a Algorithm) thresholds() []float32 {
	step := float32(0.1) // an SVM's margins lie at ±1, and log odds range wider
	switch a.Method {
	case "logistic":
		step = 0.4
	case "naive-bayes":
		step = 4
	}
	grid := []float32{0}
	for k := float32(1); k <= 8; k++ {
		grid = append(grid, -k*step, k*step)
	}
	return grid
}
