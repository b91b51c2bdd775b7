package lint

import (
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/clients"
)

// A skill that npx skills would drop gets one warning for each cause: from the
// rule about that cause if there is one, and from "npx-drops" if not.

func (c *checker) dropReasons() []clients.Reason {
	return clients.Find(c.result.Clients, clients.NPXSkills).Reasons
}

// unexplained returns the reason with this code, if no diagnostic gives it yet.
func (c *checker) unexplained(code clients.Code) (clients.Reason, bool) {
	i := slices.IndexFunc(c.dropReasons(), func(r clients.Reason) bool { return r.Code == code })
	if i < 0 || slices.Contains(c.explained, code) {
		return clients.Reason{}, false
	}
	return c.dropReasons()[i], true
}

// drops returns the end of a message whose cause has this code: the
// consequence, if it is real and has not been told yet.
func (c *checker) drops(code clients.Code) string {
	if _, found := c.unexplained(code); !found {
		return ""
	}
	c.explained = append(c.explained, code)
	return "; npx skills drops the skill"
}

var dropHints = map[clients.Code]string{
	clients.HeaderNotFound: `remove the spaces after the opening "---"`,
	clients.TooManyFiles:   "pack the small files into one, or leave some out with the exclude setting",
	clients.TooLarge:       "have a script download the large files, or leave them out with the exclude setting",
}

func (c *checker) remainingDrops() {
	for _, reason := range c.dropReasons() {
		// Whoever marks a skill as internal wants it dropped.
		if reason.Code == clients.Internal || slices.Contains(c.explained, reason.Code) {
			continue
		}
		hint, known := dropHints[reason.Code]
		if !known {
			hint = "mend this, or people can install the skill only by hand"
		}
		c.report("npx-drops", mainLine(reason.Line), "npx skills drops the skill: "+clause(reason), hint)
	}
}

// refusalHints has the reasons of other clients that no rule of its own gives.
var refusalHints = map[clients.Code]string{
	clients.NameReserved:   "name the skill for its task",
	clients.DescriptionTag: "write the word without angle brackets",
	clients.TooManyFiles:   dropHints[clients.TooManyFiles],
	clients.TooLarge:       dropHints[clients.TooLarge],
	clients.SecondMainFile: "rename the inner file, or move the inner skill beside this one",
	clients.SkillsFolder:   "rename that folder",
}

func (c *checker) otherRefusals() {
	for _, client := range []string{clients.ClaudeAI, clients.ClaudeCode} {
		verdict := clients.Find(c.result.Clients, client)
		for _, reason := range verdict.Reasons {
			if hint, found := refusalHints[reason.Code]; found {
				c.report("client-refuses", mainLine(reason.Line), verdict.Name+" does not take the skill: "+clause(reason), hint)
			}
		}
	}
}

// clause turns a reason's sentence into the end of a message.
func clause(reason clients.Reason) string {
	sentence := strings.TrimSuffix(reason.English, ".")
	if strings.HasPrefix(sentence, "The ") || strings.HasPrefix(sentence, "As ") {
		return strings.ToLower(sentence[:1]) + sentence[1:]
	}
	return sentence
}
