package negation

import "github.com/tenfold/tenfold/methods/text"

// The most tokens in a scope. It bounds the harm in text with no punctuation.
const longestScope = 60

// A document is tokens, each with the role of the phrase that it is part of.
type document struct {
	tokens []text.Token
	roles  []role
}

// looksBack reports whether a cue, in a sentence that ends at stop, governs the
// words before it.
func (d document) looksBack(cue Scope, stop int) bool {
	r := d.roles[cue.CueStart]
	if r == after || cue.CueStart == 0 {
		return r == after
	}
	next := cue.CueEnd
	alone := next == stop || d.roles[next] == end || d.roles[next] == cause || d.roles[next] == and
	if !alone {
		switch d.tokens[next].Form {
		case ".", ",", ";", "!", ")", "(":
			alone = true
		}
	}
	if isPrompt(d.tokens[cue.CueStart-1].Form) {
		// An answer on a form, perhaps with the next question straight after it.
		return alone || next+1 < stop && d.tokens[next+1].Form == ":" || d.tokens[next].Line && d.tokens[next].Title
	}
	return r == either && (alone || d.roles[cue.CueStart-1] == copula)
}

func isPrompt(form string) bool {
	return form == ":" || form == "?" || form == "=" || form == "-" || form == "–"
}

// stops reports whether no scope may pass token i.
func (d document) stops(i int) bool {
	r := d.roles[i]
	return r.isTrigger() || r == pseudo || r == end || r == cause || d.tokens[i].Form == ";"
}

// forward returns the scope of a cue that ends at start.
func (d document) forward(start, stop int) (int, int) {
	stop = min(stop, start+longestScope)
	brackets, commas, listed := 0, 0, false
	i := start
scan:
	for ; i < stop && !d.stops(i); i++ {
		switch form := d.tokens[i].Form; {
		case form == "(" || form == "[":
			brackets++
		case form == ")" || form == "]":
			if brackets--; brackets < 0 {
				break scan
			}
		case brackets > 0:
		case form == ":" && i > start && !d.insideNumber(i):
			break scan
		case d.roles[i] == or:
			listed = commas > 0
		case form == "," && !d.insideNumber(i):
			// After "a, b or c" the list is over, unless another "or" follows.
			if d.startsClause(i+1, stop, commas > 0) || listed && !d.orFollows(i+1, stop) {
				break scan
			}
			commas++
		case d.roles[i] == and:
			if d.startsClause(i+1, stop, true) {
				break scan
			}
		}
	}
	return d.trim(start, i)
}

// insideNumber reports whether the mark at i is that of 1,5 or 10:30.
func (d document) insideNumber(i int) bool {
	return i > 0 && i+1 < len(d.tokens) && d.tokens[i].End == d.tokens[i+1].Start &&
		d.tokens[i-1].Form[0]-'0' < 10 && d.tokens[i+1].Form[0]-'0' < 10
}

// startsClause reports whether the words from start, after a comma or "and",
// make a new statement and not one more item of a list. Where the words before
// are already a list, a closing "is seen" belongs to all of it.
func (d document) startsClause(start, stop int, list bool) bool {
	if start < stop && d.roles[start] == opener && !d.orFollows(start, stop) {
		return true
	}
	for i := start; i < stop; i++ {
		switch r := d.roles[i]; {
		case r == report:
			return !list
		case r.isVerb() || r == after || r == pseudo:
			return true
		case r == or || r == and || d.stops(i) || d.tokens[i].Form == ",":
			return false
		case d.tokens[i].Form == ":" && !d.insideNumber(i):
			return true
		}
	}
	return false
}

// orFollows reports whether an "or" comes before the clause ends.
func (d document) orFollows(start, stop int) bool {
	for i := start; i < stop && !d.stops(i) && !d.roles[i].isVerb(); i++ {
		if d.roles[i] == or {
			return true
		}
	}
	return false
}

// backward returns the scope of a cue that starts at stop. It passes a comma
// only in a list, and leaves out an earlier clause.
func (d document) backward(floor, cue int) (int, int) {
	stop := cue
	for stop > floor && (d.roles[stop-1] == copula || isPrompt(d.tokens[stop-1].Form)) {
		stop--
	}
	floor = max(floor, stop-longestScope)
	// In "X as the cause of Y?", the doubt is about X.
	asked := func(i int) bool { return d.roles[cue] == question && d.roles[i] == cause }
	brackets, joint := 0, -1 // joint is the last comma or conjunction passed
	i := stop - 1
scan:
	for ; i >= floor && (!d.stops(i) || asked(i)); i-- {
		switch form := d.tokens[i].Form; {
		case form == ")" || form == "]":
			brackets++
		case form == "(" || form == "[":
			if brackets--; brackets < 0 {
				break scan
			}
		case brackets > 0 || (form == "," || form == ":") && d.insideNumber(i):
		case form == ":" || form == "," && joint < 0:
			break scan
		case form == "," || d.roles[i] == and || d.roles[i] == or:
			joint = i
		case d.roles[i].isVerb():
			i = max(i, joint)
			break scan
		}
	}
	return d.trim(i+1, stop)
}

// trim takes punctuation and conjunctions off both ends.
func (d document) trim(start, stop int) (int, int) {
	idle := func(i int) bool { return !d.tokens[i].Word || d.roles[i] == and || d.roles[i] == or }
	for start < stop && idle(start) {
		start++
	}
	for start < stop && idle(stop-1) {
		stop--
	}
	return start, stop
}
