package synthetic

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
)

// An occupation has a weight, a share of women, and what it adds to the share of smokers, all in percent.
var occupations = []struct {
	weight, women, smoking int
	titles, tasks          string
}{
	{8, 45, -17, "lantbrukare,jordbrukare,bonde,lantarbetare", "på egen gård,med kor och grisar,med djur och skog,på gård med mjölkkor,i jordbruk,i lantbruk"},
	{14, 94, 0, "undersköterska,vårdbiträde,sjukvårdsbiträde", "i hemtjänst,på äldreboende,med vård av gamla,på vårdhem,inom äldrevård"},
	{8, 40, 20, "chaufför,lastbilschaufför,taxichaufför,bussförare", "på åkeri,och körde lastbil,och körde taxi,och körde buss,med last och transport"},
	{11, 50, 0, "chef,avdelningschef,projektledare,arbetsledare", "med ansvar för personal,på ett företag,med budget och ledning,för större projekt"},
	{10, 52, 0, "lärare,gymnasielärare,lågstadielärare,rektor", "i skola,med undervisning,i matematik och språk,för elever på gymnasium"},
	{11, 52, 0, "kontorist,sekreterare,kontorsassistent,bokförare", "på kontor,med fakturor och löner,med bokföring,med post och arkiv"},
	{10, 50, 0, "försäljare,butiksbiträde,expedit,kassör", "i butik,i kassa,med försäljning av kläder,med kunder och varor"},
	{9, 48, 0, "montör,maskinoperatör,fabriksarbetare,svetsare", "på fabrik,i verkstad,vid maskin,inom industri"},
	{7, 50, 0, "kock,kallskänka,bagare,servitör", "på restaurang,i kök,och lagade mat,på hotell och bageri"},
	{6, 50, 0, "ingenjör,tekniker,konstruktör,programmerare", "med ritningar,med datorer och system,med teknik,med beräkningar"},
}

// Survey makes Swedish answers about occupation, with the fields smoker, gender
// and age. Men smoke more than women. Beyond that, farmers smoke less and drivers
// more. Care workers smoke less only because most are women. The default size is 8,000.
func Survey(o Options) *corpus.Corpus {
	c, d := &corpus.Corpus{Language: "sv", Notes: []string{"The answers are synthetic, with planted effects."}}, dice{rand.NewPCG(o.Seed, 3)}
	var drawn []int
	for k, occupation := range occupations {
		drawn = append(drawn, slices.Repeat([]int{k}, occupation.weight)...)
	}
	for i := range cmp.Or(max(0, o.Documents), 8000) {
		job := occupations[drawn[d.below(len(drawn))]]
		words := []string{d.pick([]string{"", "", "", "Jag var", "Har varit", "Som"}), d.pick(strings.Split(job.titles, ","))}
		for range 1 + d.below(2) {
			if task := d.pick(strings.Split(job.tasks, ",")); !slices.Contains(words, task) {
				words = append(words, task)
			}
		}
		if d.chance(15) {
			words = append(words, "och tidigare", d.pick(strings.Split(occupations[d.below(len(occupations))].titles, ",")))
		}
		fields, smokes := map[string]string{"gender": "man", "smoker": "no", "age": strconv.Itoa(42 + d.below(45))}, 42
		if d.chance(job.women) {
			fields["gender"], smokes = "woman", 19
		}
		if d.chance(smokes + job.smoking) {
			fields["smoker"] = "yes"
		}
		if d.chance(3) {
			fields["smoker"] = ""
		}
		c.Documents = append(c.Documents, corpus.Document{
			ID: "synthetic-" + strconv.Itoa(i+1), Text: strings.TrimSpace(strings.Join(words, " ")), Fields: fields, File: "synthetic-survey", Line: i + 1,
		})
	}
	return c
}
