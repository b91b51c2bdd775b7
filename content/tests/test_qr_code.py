import subprocess

from support import PYTHON, SKILLS, ScriptTest, missing_tool


class QrCodeTest(ScriptTest):
    script = SKILLS / "qr-code/scripts/qr.py"

    @classmethod
    def setUpClass(cls):
        if subprocess.run([PYTHON, "-c", "import segno, zxingcpp, PIL"], capture_output=True).returncode != 0:
            missing_tool(f"{PYTHON} lacks the packages in skills/qr-code/requirements.txt; install them or set PYTHON")

    def draw(self, code):
        subprocess.run([PYTHON, "-c", "import segno; from PIL import Image; " + code], cwd=self.folder, check=True)

    def test_example(self):
        self.assertEqual(self.output("make", "https://example.com/menu", "menu.png"), self.example("make.json"))
        for image in ("menu.png", self.examples / "menu.png"):
            self.assertEqual(self.output("read", image), self.example("read.json"))

    def test_text_survives_the_round_trip(self):
        for text in ("007", "Café", "你好，世界 🙂", "one\ntwo", r"WIFI:T:WPA;S:Guests;P:a\;b;;"):
            with self.subTest(text):
                self.output("make", text, "code.png", "--force")
                self.assertEqual(self.result("read", "code.png"), {"codes": [text]})

    def test_transparent_and_turned_images(self):
        self.draw("segno.make_qr('hello').save('clear.png', scale=8, light=None)")
        self.output("make", "hello", "code.png")
        self.draw("Image.open('code.png').convert('RGB').rotate(20, expand=True, fillcolor='white').save('photo.jpg')")
        for image in ("clear.png", "photo.jpg"):
            self.assertEqual(self.result("read", image), {"codes": ["hello"]})

    def test_svg(self):
        self.output("make", "hello", "code.svg")
        self.assertIn(b"<svg", (self.folder / "code.svg").read_bytes())

    def test_errors(self):
        mine = self.write("mine.png", "not an image")
        self.assert_fails("--force", "make", "hello", mine)
        self.assertEqual(mine.read_text(), "not an image")
        self.assert_fails("cannot identify", "read", mine)
        self.assert_fails("too long", "make", "a" * 3000, "code.png")
        self.assert_fails("empty", "make", "", "code.png")
        self.assert_fails(".png or .svg", "make", "hello", "code.jpg")
        self.draw("Image.new('L', (99, 99), 'white').save('blank.png')")
        self.assert_fails("no QR code found", "read", "blank.png")
