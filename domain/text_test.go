package domain

import "testing"

func TestPlainKeepsOnlyWhatShows(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"\u202a+1 555\u202c":     "+1 555",
		" \u200b\u3164\u2800 ":   "",
		"\u200d":                 "",
		"Rene\u0301\u200de":      "Renée",
		"علی\u200cرضا":           "علی\u200cرضا",
		"Ada \u2764\ufe0f\u00ad": "Ada \u2764\ufe0f",
	} {
		if got := Plain(typed); got != want {
			t.Errorf("Plain(%+q) is %+q, want %+q", typed, got, want)
		}
	}
}
