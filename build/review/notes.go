package review

// Note is one line of a review: our label, and what the authors wrote.
type Note struct {
	Label   string
	Values  []string
	Removed bool    // The Values are gone.
	Change  *Change // Set instead of Values where one text replaced another.
}

// Notes lists the highlights, the weightiest first.
func (h Highlights) Notes() (notes []Note) {
	add := func(label string, removed bool, values ...string) {
		if len(values) > 0 {
			notes = append(notes, Note{Label: label, Values: values, Removed: removed})
		}
	}
	lists := func(added, removed string, l Lists) {
		add(added, false, l.Added...)
		add(removed, true, l.Removed...)
	}
	change := func(label, removed string, c *Change) {
		switch {
		case c == nil:
		case c.Before == "":
			add(label, false, c.After)
		case c.After == "":
			add(removed, true, c.Before)
		default:
			notes = append(notes, Note{Label: label, Change: c})
		}
	}
	if h.NewlyDeprecated {
		notes = append(notes, Note{Label: "Now deprecated"})
	}
	if h.Name != nil && h.Name.Before != "" {
		notes = append(notes, Note{Label: "Name", Change: h.Name})
	}
	change("Version", "Version removed", h.Version)
	change("Description", "Description removed", h.Description)
	lists("Triggers added", "Triggers removed", h.Triggers)
	lists("Ruled out", "No longer ruled out", h.NotFor)
	lists("Tools granted", "Tools removed", h.Tools)
	lists("Tools forbidden", "Tools no longer forbidden", h.ForbiddenTools)
	add("Header keys that change behaviour", false, h.BehaviourKeys...)
	lists("Scripts added", "Scripts removed", h.Scripts)
	add("Scripts changed", false, h.ChangedScripts...)
	add("Made executable", false, h.MadeExecutable...)
	return notes
}
