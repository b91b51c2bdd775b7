from support import SKILLS, ScriptTest


class CsvToMarkdownTest(ScriptTest):
    script = SKILLS / "csv-to-markdown/scripts/convert.py"

    def table(self, content, *args):
        return self.result(self.write("in.csv", content), *args)["markdown"]

    def test_example(self):
        self.assertEqual(self.output(self.examples / "orders.csv"), self.example("orders.json"))
        manual = (self.examples.parent / "SKILL.md").read_text(encoding="utf-8")
        self.assertIn(self.table(self.example("orders.csv")), manual)

    def test_files_as_people_save_them(self):
        for content in (
            'Item,Price\nCafé,"1,50"',
            '\ufeffItem,Price\r\nCafé,"1,50"\r\n',
            'Item,Price\rCafé,"1,50"\r',
            "Item\tPrice\r\nCafé\t1,50\r\n".encode("utf-16"),
            "Item;Price\nCafé;1,50\n",
            "```csv\nItem;Price\nCafé;1,50\n```\n",
            "sep=;\nItem;Price\nCafé;1,50\n",
            "Item，Price\nCafé，1,50\n",
            'Item, Price \nCafé, "1,50"  \n',
            'Orders,,\n\nItem,Price,\n,,\nCafé,"1,50",\n\n',
        ):
            with self.subTest(content):
                self.assertEqual(self.table(content), "| Item | Price |\n| --- | ---: |\n| Café | 1,50 |\n")

    def test_title_is_reported(self):
        self.assertEqual(self.result(self.write("in.csv", "Orders\na,b\n1,2\n"))["above_header"], ["Orders"])

    def test_cells_stay_text(self):
        self.assertEqual(
            self.table('a,b\n"<b>*x*\ny",007\nshort\n'),
            "| a | b |\n| --- | ---: |\n| \\<b>\\*x\\*<br>y | 007 |\n| short |  |\n",
        )

    def test_spellings_of_numbers_align_right(self):
        self.assertIn("| ---: |", self.table("Price\n1.5E+03\n２４．５\n-$3\n1 200\n12%\n"))

    def test_one_column(self):
        self.assertEqual(self.table('Name\n"Lamp, black"\nDesk\n'), "| Name |\n| --- |\n| Lamp, black |\n| Desk |\n")

    def test_options(self):
        content = "导出:今天\n名称:数量\n灯:2\n".encode("gbk")
        table = self.table(content, "--encoding", "gbk", "--delimiter", ":", "--header-line", "2")
        self.assertEqual(table, "| 名称 | 数量 |\n| --- | ---: |\n| 灯 | 2 |\n")

    def test_errors(self):
        for message, content in (
            ("line 3 has 3 cells", "a,b\n1,2\n1,2,3\n"),
            ("line 2: unexpected end of data", 'a,b\n"1,2\n3,4\n'),
            ("pass --encoding", "Café,b\n".encode("cp1252")),
            ("export the sheet", b"PK\x03\x04"),
            ("no rows", "\n"),
        ):
            self.assert_fails(message, self.write("in.csv", content))
        self.assert_fails("missing.csv", "missing.csv")
