package diff

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// numbered returns count different lines, each as change leaves it.
func numbered(count int, change func(i int, line string) string) string {
	var out strings.Builder
	for i := 1; i <= count; i++ {
		out.WriteString(change(i, fmt.Sprintf("line number %d\n", i)))
	}
	return out.String()
}

func unchanged(_ int, line string) string { return line }

func TestUnified(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"a\n", "a\n", ""},
		{"", "a\n", "@@ -0,0 +1,1 @@\n+a\n"},
		{"a\n", "", "@@ -1,1 +0,0 @@\n-a\n"},
		{"a", "a\n", "@@ -1,1 +1,1 @@\n-a\n\\ No newline at end of file\n+a\n"},
		{"", "\x1b[2J\n", "@@ -0,0 +1,1 @@\n+<U+001B>[2J\n"},
		{"a\n1\n2\n3\n4\n5\n6\nb\n", "1\n2\n3\n4\n5\n6\n", "@@ -1,8 +1,6 @@\n-a\n 1\n 2\n 3\n 4\n 5\n 6\n-b\n"},
		{"a\n1\n2\n3\n4\n5\n6\n7\nb\n", "1\n2\n3\n4\n5\n6\n7\n", "@@ -1,4 +1,3 @@\n-a\n 1\n 2\n 3\n@@ -6,4 +5,3 @@\n 5\n 6\n 7\n-b\n"},
	} {
		if got := Compare(c.before, c.after, false).Unified(); got != c.want {
			t.Errorf("Compare(%q, %q).Unified() = %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestHTML(t *testing.T) {
	got := string(Compare("<b>\nBoil the water\n", "<b>\nWarm the water\u202e", true).HTML())
	want := `<div class="diff"><div class="hunk"><p data-old="1" data-new="1">&lt;b&gt;</p>` +
		`<p class="del" data-old="2"><b>−</b><del>Boil</del> the water</p>` +
		`<p class="add" data-new="2"><b>+</b><ins>Warm</ins> the water<ins><span class="hidden-char">U+202E</span></ins></p>` +
		`<p class="eof">\ No newline at end of file</p></div></div>`
	if got != want {
		t.Errorf("HTML\n got %s\nwant %s", got, want)
	}
}

func TestWords(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"Use when the user asks", "Use when the team asks", "Use when the [-user][+team] asks"},
		{"Makes one small cup of green tea", "Makes two large cup of green tea", "Makes [-one small][+two large] cup of green tea"},
		{"把会议记录整理成清单。", "把会议纪要整理成待办清单。", "把会议[-记录][+纪要]整理成[+待办]清单。"},
		{"Brews tea", "Brews tea, and then a great many other things besides", "Brews tea[+, and then a great many other things besides]"},
		{"Thumbs up 👍🏻", "Thumbs up 👍🏿", "Thumbs up [-👍🏻][+👍🏿]"},
		{"Sorts a list", "Draws a seating plan", "[-Sorts a list][+Draws a seating plan]"},
		{"", "New", "[+New]"},
		{"Same", "Same", "Same"},
	} {
		var got strings.Builder
		for _, p := range Words(c.before, c.after) {
			fmt.Fprintf(&got, [...]string{"%s", "[+%s]", "[-%s]"}[p.Kind], p.Text)
		}
		if got.String() != c.want {
			t.Errorf("Words(%q, %q) = %s, want %s", c.before, c.after, &got, c.want)
		}
	}
}

func changedWords(d Diff) string {
	var words []string
	for _, hunk := range d.Hunks {
		for _, line := range hunk.Lines {
			for _, span := range line.Spans {
				if span.Changed {
					words = append(words, span.Text)
				}
			}
		}
	}
	return strings.Join(words, "|")
}

func TestLinesArePairedByLikeness(t *testing.T) {
	long := strings.Repeat("word ", MaxWordBytes/4)
	for _, c := range []struct {
		before, after string
		prose         bool
		want          string
	}{
		{"Boil the water\n", "A new first line\nWarm the water\n", true, "Boil|Warm"},
		{"Boil the water\n", "Warm the water\n", false, ""},
		{"Boil the water\n", "Something else entirely\n", true, ""},
		{"Pour the milk\nPour the tea now\n", "Pour the tea later\n", true, "now|later"},
		{strings.Repeat("old\n", 30) + "Boil the water\n", strings.Repeat("new\n", 30) + "Warm the water\n", true, "Boil|Warm"},
		{long + "a\n", long + "b\n", true, ""},
	} {
		if got := changedWords(Compare(c.before, c.after, c.prose)); got != c.want {
			t.Errorf("Compare(%.40q, %.40q) marks %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestWrappingAnewIsNoChange(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"Warm the pot and add one\nspoon of leaves for each\nguest.\n", "First of all, Warm the\n  pot and add one spoon\nof leaves for each cup.\n", "guest|First of all,|cup"},
		{"先把茶壶温热，再按\n每人一勺放入茶叶。\n", "请务必先把茶壶温\n热，再按每人一勺\n放入茶叶。\n", "请务必"},
		{"Warm the pot and add one spoon\n", "Warm the pot\nand add one spoon\n", ""},
	} {
		if got := changedWords(Compare(c.before, c.after, true)); got != c.want {
			t.Errorf("Compare(%q, %q) marks %q, want %q", c.before, c.after, got, c.want)
		}
		checkRoundTrip(t, c.before, c.after)
	}
}

func TestManyScatteredEditsStaySmall(t *testing.T) {
	before := numbered(2000, unchanged)
	after := numbered(2000, func(i int, line string) string {
		if i%10 == 0 {
			return line + "line number 1\n"
		}
		return line
	})
	if d := Compare(before, after, false); d.Added != 200 || d.Removed != 0 {
		t.Errorf("Compare = +%d -%d, want +200 -0", d.Added, d.Removed)
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		after    string
		added    int
		tooLarge bool
	}{
		{numbered(MaxLines, unchanged), MaxLines, false},
		{numbered(MaxLines+1, unchanged), MaxLines + 1, true},
		{strings.Repeat("x", MaxShownBytes+1), 1, true},
		{strings.Repeat("x", MaxBytes+1), 0, true},
	} {
		if d := Compare("", c.after, true); d.Added != c.added || d.TooLarge != c.tooLarge || (d.HTML() == "") != c.tooLarge {
			t.Errorf("Compare of %d bytes = +%d, TooLarge %v, want +%d, %v", len(c.after), d.Added, d.TooLarge, c.added, c.tooLarge)
		}
	}
}

// checkRoundTrip fails unless the diffs of two texts lead from one to the other.
func checkRoundTrip(t interface{ Fatalf(string, ...any) }, before, after string) {
	d := Compare(before, after, true)
	old := splitLines(before)
	var got []string
	done, counts := 0, [3]int{}
	for _, hunk := range d.Hunks {
		for _, line := range hunk.Lines {
			var whole strings.Builder
			for _, span := range line.Spans {
				whole.WriteString(span.Text)
			}
			if !line.NoLineEnd {
				whole.WriteString("\n")
			}
			if counts[line.Kind]++; line.Kind != Added {
				got, done = append(got, old[done:line.Old-1]...), line.Old
			}
			if line.Kind != Removed {
				got = append(got, whole.String())
			}
			if line.Kind != Added && old[line.Old-1] != whole.String() || line.Kind != Removed && line.New != len(got) {
				t.Fatalf("Compare(%q, %q) has %+v", before, after, line)
			}
		}
	}
	result := strings.Join(append(got, old[done:]...), "")
	if !d.TooLarge && (result != after || counts[Added] != d.Added || counts[Removed] != d.Removed) {
		t.Fatalf("Compare(%q, %q) = %+v, which gives %q", before, after, d, result)
	}
	var sides [3]string
	for _, p := range Words(before, after) {
		if p.Kind != Added {
			sides[Removed] += p.Text
		}
		if p.Kind != Removed {
			sides[Added] += p.Text
		}
	}
	if sides[Removed] != before || sides[Added] != after {
		t.Fatalf("Words(%q, %q) gives %q", before, after, sides)
	}
}

func TestDiffsLeadFromOldToNew(t *testing.T) {
	piece := rapid.OneOf(rapid.SampledFrom([]string{"\n", "\n", " ", "tea", "茶", "\u0301", "."}), rapid.StringMatching(`[a-z]{1,2}\n`))
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(piece, rapid.SampledFrom([]int{0, 400}).Draw(t, "size"), 600)
		checkRoundTrip(t, strings.Join(texts.Draw(t, "before"), ""), strings.Join(texts.Draw(t, "after"), ""))
	})
}

func FuzzCompare(f *testing.F) {
	f.Add("a b\nc\n\n茶水", "a x b\n\nc\n茶叶\n")
	f.Add(strings.Repeat("a\nb\nb\n", 90), strings.Repeat("b\na\na\n", 90))
	f.Fuzz(func(t *testing.T, before, after string) { checkRoundTrip(t, before, after) })
}

func BenchmarkCompare(b *testing.B) {
	before := numbered(500, unchanged)
	after := strings.ReplaceAll(before, "0\n", "0 changed\n")
	b.SetBytes(int64(len(before)))
	for b.Loop() {
		Compare(before, after, true).HTML()
	}
}
