package domain

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const (
	// A spreadsheet splits a file at the separator of its own region, whatever the quotes say. So
	// a cell may begin after any separator, and spaces and quotes there may be dropped.
	cellStart    = `(?:^|[,;|\t\r\n])[ "]*`
	formulaSigns = "-=+@＝＋－＠"
)

var (
	// A spreadsheet drops an apostrophe that comes first, so that one is doubled.
	unguarded    = regexp.MustCompile(`^(')|(` + cellStart + `'*)([` + formulaSigns + `])`)
	guarded      = regexp.MustCompile(`^'(')|(` + cellStart + `'*)'([` + formulaSigns + `])`)
	exponentForm = regexp.MustCompile(`^(?i)\d(?:[.,]\d+)?E\+\d+$|^\d[.,]\d+E-\d+$`)
)

// ForSpreadsheet puts an apostrophe wherever a spreadsheet could find a formula in a CSV cell (CSV injection).
func ForSpreadsheet(cell string) string {
	if !strings.ContainsAny(cell, formulaSigns+"'") {
		return cell
	}
	return unguarded.ReplaceAllString(cell, "${2}'${1}${3}")
}

// FromSpreadsheet undoes ForSpreadsheet.
func FromSpreadsheet(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	return guarded.ReplaceAllString(cell, "${2}${1}${3}")
}

// KeepAsText is the cure for a code that a spreadsheet has taken for a number.
const KeepAsText = "Format the column as text and enter it again, or start from the console's export, whose cells are text"

// CheckNotExponent refuses a code that a spreadsheet has turned into the likes of 4.00638E+12.
func CheckNotExponent(field, code string) error {
	if exponentForm.MatchString(code) {
		return Invalid(field, "code_in_exponent_form",
			"{given:.40q} is in exponent form, as a spreadsheet has dropped its last digits. "+KeepAsText, code)
	}
	return nil
}

// Note is a remark on rows of a file, which are numbered as a spreadsheet shows them.
type Note struct {
	Rows []int `json:"rows"`
	// MoreRows counts those that a long list leaves out.
	MoreRows int    `json:"more_rows,omitempty"`
	Column   string `json:"column"`
	Message  string `json:"message"`
	// Reason and Params let a page word the note itself, as those of an Error do.
	Reason Reason         `json:"reason"`
	Params map[string]any `json:"params,omitempty"`
}

// NoteCause makes the cause of a Note that refuses nothing by itself. It takes its values as Refuse does.
func NoteCause(reason Reason, message string, values ...any) *Error {
	return Refuse("", reason, message, values...)
}

func (n Note) String() string {
	const shown = 10
	var rows []string
	for _, row := range n.Rows[:min(len(n.Rows), shown)] {
		rows = append(rows, strconv.Itoa(row))
	}
	where := "Row "
	if len(rows) > 1 {
		where = "Rows "
	}
	where += strings.Join(rows, ", ")
	if more := len(n.Rows) - len(rows) + n.MoreRows; more > 0 {
		where += fmt.Sprintf(" and %d more", more)
	}
	if n.Column != "" {
		where += fmt.Sprintf(", column %q", n.Column)
	}
	return where + ": " + n.Message
}
