package synthetic

// A site is the part of the body that an examination looks at.
type site int

const (
	chest site = iota
	renal
)

// A role says where a report mentions a condition and when it is coded.
type role int

const (
	// A symptom stands in the history, and is coded unless a definite finding explains it.
	symptom role = iota
	// A finding stands in the impression, and is coded if it is definite.
	finding
	// A background stands in the history, is always coded, and stays with the patient.
	background
)

type condition struct {
	code   string // ICD-9-CM
	site   site
	role   role
	weight int
	// wordings are drawn with falling probability, so the last are rare.
	wordings []string
	// explains lists the codes of a finding's usual symptoms.
	explains []string
}

// conditions has inner nodes among its codes: 599.7, 780.6, 786.5 and 788.3
// each stand above another code of the list.
var conditions = []condition{
	{"786.2", chest, symptom, 150, []string{"cough", "coughing", "chronic cough", "barking cough", "coughs at night", "tussive spells"}, nil},
	{"780.6", chest, symptom, 60, []string{"fever", "fevers", "febrile", "high temperature", "pyrexia", "temperature to 103"}, nil},
	{"786.07", chest, symptom, 30, []string{"wheezing", "wheeze", "wheezy chest", "whistling breath sounds"}, nil},
	{"786.50", chest, symptom, 24, []string{"chest pain", "pain in the chest", "thoracic pain", "chest hurts"}, nil},
	{"786.05", chest, symptom, 9, []string{"shortness of breath", "short of breath", "breathlessness", "winded on exertion"}, nil},
	{"786.09", chest, symptom, 7, []string{"difficulty breathing", "laboured breathing", "noisy breathing", "grunting"}, nil},
	{"786.59", chest, symptom, 5, []string{"chest tightness", "chest pressure", "discomfort in the chest"}, nil},
	{"787.03", chest, symptom, 5, []string{"vomiting", "emesis", "throwing up"}, nil},
	{"786.06", chest, symptom, 4, []string{"tachypnoea", "rapid breathing", "fast respiratory rate"}, nil},
	{"786.5", chest, symptom, 3, []string{"chest wall pain", "sore ribs"}, nil},
	{"462", chest, symptom, 3, []string{"sore throat", "pharyngitis", "throat pain"}, nil},
	{"780.61", chest, symptom, 3, []string{"neutropenic fever", "fever with neutropenia"}, nil},
	{"783.0", chest, symptom, 2, []string{"loss of appetite", "poor appetite", "anorexia"}, nil},
	{"486", chest, finding, 75, []string{"pneumonia", "lobar pneumonia", "round pneumonia", "bronchopneumonia", "pneumonic consolidation", "airspace infection"}, []string{"786.2", "780.6", "786.06", "786.50"}},
	{"518.0", chest, finding, 20, []string{"atelectasis", "subsegmental atelectasis", "lobar collapse", "volume loss"}, []string{"786.2", "786.07"}},
	{"493.90", chest, finding, 22, []string{"reactive airways disease", "asthma", "asthmatic change", "bronchial hyperreactivity"}, []string{"786.07", "786.2", "786.05", "786.59"}},
	{"466.19", chest, finding, 8, []string{"bronchiolitis", "viral small airways disease", "inflamed bronchioles"}, []string{"786.07", "786.2", "780.6", "786.09"}},
	{"511.9", chest, finding, 6, []string{"pleural effusion", "pleural fluid", "fluid in the pleural space"}, []string{"786.50", "786.05"}},
	{"785.6", chest, finding, 3, []string{"lymphadenopathy", "enlarged lymph nodes", "hilar adenopathy"}, []string{"780.6"}},
	{"795.5", chest, background, 8, []string{"positive tuberculin test", "positive PPD", "reactive skin test"}, nil},
	{"277.00", chest, background, 4, []string{"cystic fibrosis", "CF", "mucoviscidosis"}, nil},

	{"599.0", renal, symptom, 110, []string{"urinary tract infection", "UTI", "recurrent urinary tract infections", "urine infection", "infected urine", "positive urine culture"}, nil},
	{"788.30", renal, symptom, 26, []string{"incontinence", "enuresis", "daytime wetting", "urine leakage"}, nil},
	{"599.7", renal, symptom, 22, []string{"haematuria", "blood in the urine", "hematuria", "red urine"}, nil},
	{"789.00", renal, symptom, 10, []string{"abdominal pain", "pain in the abdomen", "stomach ache"}, nil},
	{"789.09", renal, symptom, 8, []string{"flank pain", "pain in the side", "loin pain"}, nil},
	{"788.36", renal, symptom, 7, []string{"nocturnal enuresis", "bed wetting", "wetting at night"}, nil},
	{"599.71", renal, symptom, 5, []string{"gross haematuria", "visible blood in the urine"}, nil},
	{"788.41", renal, symptom, 4, []string{"urinary frequency", "frequent voiding"}, nil},
	{"791.0", renal, symptom, 3, []string{"proteinuria", "protein in the urine"}, nil},
	{"788.3", renal, symptom, 3, []string{"wetting accidents", "poor bladder control"}, nil},
	{"593.70", renal, finding, 55, []string{"vesicoureteral reflux", "reflux", "grade II reflux", "VUR", "retrograde flow into the ureter"}, []string{"599.0"}},
	{"591", renal, finding, 42, []string{"hydronephrosis", "pelvicaliectasis", "dilated collecting system", "hydroureteronephrosis"}, []string{"599.0", "789.09", "789.00"}},
	{"593.89", renal, finding, 16, []string{"pyelectasis", "caliectasis", "prominent renal pelvis", "renal scarring"}, []string{"599.0"}},
	{"753.3", renal, finding, 9, []string{"duplex kidney", "duplicated collecting system", "horseshoe kidney"}, []string{"599.0", "788.30"}},
	{"593.5", renal, finding, 5, []string{"hydroureter", "dilated ureter", "ureterectasis"}, []string{"599.0"}},
	{"592.0", renal, finding, 5, []string{"renal calculus", "kidney stone", "nephrolithiasis"}, []string{"599.7", "789.09", "599.71"}},
	{"753.0", renal, finding, 4, []string{"renal agenesis", "solitary kidney", "absent kidney"}, []string{"599.0"}},
	{"596.54", renal, background, 18, []string{"neurogenic bladder", "neuropathic bladder", "bladder on intermittent catheterisation"}, nil},
	{"741.90", renal, background, 8, []string{"spina bifida", "myelomeningocele", "repaired spinal defect"}, nil},
	{"V13.02", renal, background, 9, []string{"history of urinary tract infection", "previous UTI", "urine infection in the past"}, nil},
	{"759.89", renal, background, 6, []string{"Beckwith-Wiedemann syndrome", "hemihypertrophy", "overgrowth syndrome"}, nil},
	{"V42.0", renal, background, 2, []string{"kidney transplant", "renal allograft"}, nil},
}

// In the sentence frames below, % stands for a condition's wording.
var (
	presentFrames = []string{"%.", "% for two days.", "% for a week.", "Presents with %.", "New %.", "%, not improving.", "Ongoing %, no better on treatment."}
	deniedFrames  = []string{"No %.", "Denies %.", "Without %.", "% has resolved."}
	queryFrames   = []string{"Rule out %.", "Evaluate for %.", "Question of %.", "Sibling with %."}

	definiteFrames = []string{"%.", "Mild %.", "There is %.", "Findings of %.", "Persistent %.", "No change in %.", "% is seen.", "% is present, without complication."}
	negatedFrames  = []string{"No %.", "No evidence of %.", "Negative for %.", "% is not seen.", "Study is without %.", "% has resolved.", "There is no sign of residual %."}
	doubtfulFrames = []string{"Possible %.", "Findings may represent %.", "% cannot be excluded.", "Questionable %.", "Probable %.", "Appearance suggests %."}

	normalSentences = [...][]string{
		chest: {"Normal chest.", "Clear lungs.", "Normal radiographs of the chest.", "No acute abnormality.", "Unremarkable examination."},
		renal: {"Normal renal ultrasound.", "Normal kidneys and bladder.", "Normal kidneys with interval growth.", "No acute abnormality.", "Unremarkable examination."},
	}
	asideSentences = [...][]string{
		chest: {"Heart size is normal.", "Low lung volumes.", "The bones are intact.", "Mild peribronchial thickening.", "Limited by movement.", "Follow-up is advised if symptoms persist."},
		renal: {"The bladder is well distended.", "Renal lengths are normal for age.", "Small residual volume after voiding.", "Debris in the bladder.", "Limited by bowel gas.", "Follow-up is advised if symptoms persist."},
	}
)
