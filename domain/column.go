package domain

// Column is one column of an imported file.
type Column struct {
	Name string `json:"name"`
	// Example is the start of its first filled cell.
	Example string `json:"example"`
	// Meaning is what it is read as, and is empty if it is left out.
	Meaning string `json:"meaning"`
	// Suggestion is what a column that is left out seems to hold.
	Suggestion string `json:"suggestion,omitempty"`
}
