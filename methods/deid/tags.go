// Package deid finds the identifiers in a text, by rules or by a learned tagger, and
// replaces them (Velupillai 2009, Paper IV).
package deid

// The tags that the code names. Names are a role before one of the first three.
const (
	fullName, firstName, lastName = "Full_Name", "First_Name", "Last_Name"
	street, town, county          = "Street_Address", "Town", "County"
	municipality, organization    = "Municipality", "Organization"
	careUnit                      = "Health_Care_Unit"
	fullDate, datePart, age       = "Full_Date", "Date_Part", "Age"
	phone, fax, email, url        = "Phone_Number", "Fax_Number", "Email_Address", "URL"
	ipAddress, socialSecurity     = "IP_Address", "Social_Security_Number"
	vehicle, otherIdentifier      = "Vehicle_Identifier", "Other_Identifier"
	ethnicity, relation           = "Ethnicity", "Relation"
)

// Groups returns the paper's tag set: HIPAA's 18 kinds, ethnicity and relations.
func Groups() map[string][]string {
	var names []string
	for _, role := range []string{"", "Patient_", "Relative_", "Clinician_"} {
		names = append(names, role+fullName, role+firstName, role+lastName)
	}
	return map[string][]string{
		"names":     names,
		"locations": {street, town, county, municipality, organization, careUnit},
		"dates":     {fullDate, datePart, "Year"},
		"contacts":  {phone, fax, email, url, ipAddress},
		"numbers":   {socialSecurity, "Medical_Record_Number", "Health_Plan_Number", "Account_Number", "License_Number", vehicle, "Device_Identifier", otherIdentifier},
		"traits":    {age, "Biometric_Identifier", "Photograph", ethnicity, relation},
	}
}
