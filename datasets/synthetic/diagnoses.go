package synthetic

import "github.com/tenfold/tenfold/methods/concept"

// A diagnosis has its share of women in percent. Its findings and treatments are
// parted by commas, and the synonyms within each by bars.
type diagnosis struct {
	code, title, clinic  string
	women                int
	findings, treatments string
}

var diagnoses = []diagnosis{
	{"M81.9", "Osteoporos, benskörhet", "geriatrik", 88, "benskörhet|osteoporos,kotkompression|kotfraktur,låg bentäthet,ryggsmärta|ryggvärk", "kalcium|kalktabletter,alendronat,bentäthetsmätning"},
	{"J18.9", "Pneumoni, lunginflammation", "infektion", 50, "hosta,lunginflammation|pneumoni,feber|temperaturstegring,rassel|biljud", "penicillin|antibiotika,lungröntgen,syrgas"},
	{"I50.9", "Hjärtsvikt", "kardiologi", 50, "hjärtsvikt|hjärtinsufficiens,bensvullnad|benödem,andfåddhet|dyspné,viktuppgång", "furosemid|diuretika,ekokardiografi,vätskerestriktion"},
	{"I48.9", "Förmaksflimmer", "kardiologi", 50, "förmaksflimmer|flimmer,hjärtklappning|palpitationer,oregelbunden puls,yrsel|vertigo", "warfarin|blodförtunnande,elkonvertering,metoprolol"},
	{"F03.9", "Demens", "geriatrik", 50, "demens|demenssjukdom,glömska|minnessvikt,förvirring|konfusion,nattlig oro", "minnesutredning,donepezil,hemtjänst"},
	{"E11.9", "Diabetes typ 2", "medicin", 50, "diabetes|sockersjuka,högt blodsocker,törst|polydipsi,fotsår", "insulin,metformin,blodsockerkontroll"},
	{"N39.0", "Urinvägsinfektion", "infektion", 50, "urinvägsinfektion|cystit,sveda|dysuri,trängningar,grumlig urin", "urinodling,mecillinam,kateterbyte"},
	{"I63.9", "Hjärninfarkt, stroke", "neurologi", 50, "stroke|hjärninfarkt,halvsidig svaghet,afasi|talsvårigheter,sväljsvårigheter|dysfagi", "datortomografi,logoped,gångträning"},
	{"C61.9", "Prostatacancer", "onkologi", 0, "prostatacancer|prostatatumör,stigande psa,svag stråle,skelettmetastaser", "strålbehandling,hormonbehandling,strålbehandlingsplaneringsdatortomografi"},
	{"G40.9", "Epilepsi", "neurologi", 50, "epilepsi|krampsjukdom,kramper|krampanfall,frånvaroattacker,tungbett", "antiepileptika,antiepileptikadoserna,levetiracetam"},
}

// DiagnosisTitles returns a Swedish title for each code of Records.
func DiagnosisTitles() (titles []concept.Term) {
	for _, d := range diagnoses {
		titles = append(titles, concept.Term{Concept: d.code, Text: d.title})
	}
	return titles
}
