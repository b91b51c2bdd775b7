package report

// Line returns text that may hold an author's as one line, safe for a terminal
// and for a CI log.
func Line(s string) string { return inertStart(s) }
