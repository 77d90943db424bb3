package negation

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/tenfold/tenfold/methods/sequence"
)

// A stretch sums up the tokens between a cue and a candidate edge of its scope.
type stretch struct {
	distance, commas, verbs, brackets sequence.Key
	// opener is the last word that opened a clause, and since counts the verbs after it.
	opener, since sequence.Key
	// outline holds the last few verbs, commas and conjunctions, in order.
	outline [3]sequence.Key
	// seen counts each class of word.
	seen map[sequence.Key]sequence.Key
}

// pass takes in token i. outward is 1 to the right of the cue, and −1 to its left.
func (s *stretch) pass(v sentenceView, i, outward int) {
	s.distance++
	mark := v.word[i+margin]
	switch form := v.tokens[i].Form; {
	case form == "(" || form == "[":
		s.brackets += sequence.Key(outward)
		return
	case form == ")" || form == "]":
		s.brackets -= sequence.Key(outward)
		return
	case s.brackets != 0:
		return
	case form == ",":
		s.commas = min(s.commas+1, 2)
	case slices.Contains(clauseWords, form):
		s.opener, s.since = mark, 0
	case v.verb[i]:
		s.verbs, s.since, mark = min(s.verbs+1, 2), 1, 1
	case !slices.Contains(joiners, form):
		mark = s.outline[0]
	}
	if s.seen[v.class[i+margin]] = min(s.seen[v.class[i+margin]]+1, 2); mark != s.outline[0] {
		s.outline = [3]sequence.Key{mark, s.outline[0], s.outline[1]}
	}
}

var (
	clauseWords = strings.Fields("that which but whereas although though while because when whether if since unless despite however ; : att som men medan eftersom när om que pero aunque")
	joiners     = strings.Fields("and or och eller y o")
)

// beyond outlines the first two verbs, commas or conjunctions from token i outwards.
func (v sentenceView) beyond(i, outward int) (first, second sequence.Key) {
	for ; i >= 0 && i < len(v.tokens) && second == 0; i += outward {
		var mark sequence.Key
		if form := v.tokens[i].Form; v.verb[i] {
			mark = v.tag[i+margin]
		} else if form == "," || slices.Contains(joiners, form) || slices.Contains(clauseWords, form) {
			mark = v.word[i+margin]
		}
		if first == 0 {
			first = mark
		} else {
			second = mark
		}
	}
	return first, second
}

// voice outlines the auxiliaries round a cue and the verb after it, which show a passive or a raised subject.
func (v sentenceView) voice(s Scope) (key sequence.Key) {
	for i := max(0, s.CueStart-2); i < min(len(v.tokens), s.CueEnd+4); i++ {
		switch form := v.tokens[i].Form; {
		case slices.Contains(formsOfBe, form):
			key = key.And(1)
		case i < s.CueEnd || v.tag[i+margin] == sequence.KeyOf("ADV"):
		case form == "to" || form == "have":
			key = key.And(v.word[i+margin])
		case strings.HasSuffix(form, "ed"):
			return key.And(2)
		default:
			return key.And(v.tag[i+margin])
		}
	}
	return key
}

var formsOfBe = strings.Fields("be is are was were been being")

// edges describes each place where a scope could end on one side: candidate k takes in k tokens.
func (v sentenceView) edges(s Scope, outward int) *sequence.Input {
	in, w, class := new(sequence.Input), v.word, v.class
	first, last := s.CueStart+margin, s.CueEnd-1+margin
	cue, voice := w[first].And(w[last]), v.voice(s)
	role, b := cue.And(class[first-1]), stretch{seen: map[sequence.Key]sequence.Key{}}
	at := s.CueEnd
	if outward < 0 {
		at = s.CueStart - 1
	}
	for ; ; at += outward {
		// o is the first token outside, and i the last inside.
		o, i, inside := at+margin, at+margin-outward, at >= 0 && at < len(v.tokens)
		o2, i2, add := o+outward, i-outward, adder(in, 100*(2+outward))
		far, near := sequence.Key(bits.Len(uint(b.distance))), min(b.distance, 1)
		if next, then := v.beyond(at+outward, outward); near == 0 {
			for _, context := range []sequence.Key{0, voice, class[first-1], w[first-1], w[first-1].And(w[first-2]), class[last+1], w[last+1], w[last+2], class[last+1].And(class[last+2]), class[first-1].And(voice), next} {
				add(cue, context)
				add(sequence.Key(s.Kind), context)
			}
		} else {
			add = adder(in, 100*(2+outward)+30)
			joined := sequence.Key(0)
			if inside && (v.tokens[at].Start == v.tokens[at-outward].End || v.tokens[at].End == v.tokens[at-outward].Start) {
				joined = 1
			}
			add(far)
			add(cue, far)
			add(b.brackets)
			add(b.brackets, class[o])
			add(joined, v.tag[o], v.tag[i])
			add(w[o])
			add(w[i])
			add(w[o], w[o2])
			add(w[o], v.stem[o2])
			add(class[i], w[o])
			add(class[o], class[o2])
			add(class[o], class[o2], class[o2+outward])
			add(class[i], class[o])
			add(class[i], class[o], class[o2])
			add(class[i2], class[i], class[o])
			add(class[o], next)
			add(class[o], next, then)
			add(class[o], class[o2], next)
			add(class[o], next, b.outline[0])
			add(b.outline[0], b.outline[1], b.outline[2])
			add(b.opener, b.since)
			add(v.tag[o], b.opener, b.since)
			for _, context := range []sequence.Key{0, cue, role, voice, cue.And(voice)} {
				add(context, class[o])
				add(context, v.tag[o], b.verbs)
				add(context, class[o], b.seen[class[o]])
				add(context, class[o], b.verbs, b.commas)
				add(context, class[o], b.outline[0], b.outline[1])
				add(context, class[o], next)
				add(context, b.verbs, b.commas)
				add(context, b.opener)
			}
		}
		if in.Next(); !inside {
			return in
		}
		b.pass(v, at, outward)
	}
}
