from support import SKILLS, ScriptTest


class MergeNotesTest(ScriptTest):
    script = SKILLS / "merge-notes/scripts/merge.py"

    def merged(self):
        return (self.folder / "merged.md").read_bytes().decode()

    def test_example(self):
        printed = self.output(self.examples / "notes", "--output", "merged.md", "--title", "Wiki move")
        self.assertEqual(printed, self.example("result.json"))
        self.assertEqual(self.merged(), self.example("merged.md"))

    def test_sections(self):
        for note, want in (
            ("", "## a"),
            ("Text\n\n# One\n## Two", "## a\n\nText\n\n### One\n#### Two"),
            ("Title\n===\n\nPart\n---\n- item\n---", "## Title\n\n### Part\n- item\n---"),
            ("# T\n````\n```\n# code\n````\n## Part", "## T\n\n````\n```\n# code\n````\n### Part"),
            ("~~~\n# open", "## a\n\n~~~\n# open\n~~~"),
            ("---\n\nKept\n\n---", "## a\n\n---\n\nKept\n\n---"),
            ("\ufeff---\r\ntags: x\r\n---\r\n# 标题\r\n正文\r\n", "## 标题\n\n正文"),
            ("# 标题\r\n正文".encode("utf-16"), "## 标题\n\n正文"),
        ):
            with self.subTest(note):
                self.output(self.write("a.md", note), "--output", "merged.md", "--force")
                self.assertEqual(self.merged(), f"# Notes\n\n{want}\n")

    def test_order_and_links(self):
        for name in ("10.md", "2.MD", "last.md", "picture.png"):
            self.write("notes/" + name, "![a](picture.png) [b](https://example.com) [c](#top)")
        notes = self.result("notes/last.md", "notes", "--output", "merged.md")["notes"]
        self.assertEqual([note["file"] for note in notes], ["last.md", "2.MD", "10.md"])
        self.assertEqual(notes[0]["relative_links"], ["picture.png"])

    def test_errors_leave_files_alone(self):
        self.write("merged.md", "mine")
        self.assert_fails("--force", self.write("a.md", "a"), "--output", "merged.md")
        replace = ("--output", "merged.md", "--force")
        self.assert_fails("is one of the notes", ".", *replace)
        self.assert_fails("missing.md", "a.md", "missing.md", *replace)
        self.assert_fails("not UTF-8", self.write("b.md", "Café!".encode("cp1252")), *replace)
        self.assert_fails("no .md files", self.write("other/a.txt", "a").parent, *replace)
        self.assertEqual(self.merged(), "mine")
