import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from support import SKILLS, ScriptTest

PAGES = {
    "/page": ("text/html", (SKILLS / "page-summary/examples/page.html").read_bytes()),
    "/%E4%B8%AD%E6%96%87": ("text/html; charset=gbk", "<p>你好</p>".encode("gbk")),
    "/report.pdf": ("application/pdf", b"%PDF"),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path not in PAGES:
            return self.send_error(404)
        kind, body = PAGES[self.path]
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class PageSummaryTest(ScriptTest):
    script = SKILLS / "page-summary/scripts/extract.py"

    @classmethod
    def setUpClass(cls):
        server = HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        cls.addClassCleanup(server.server_close)
        cls.addClassCleanup(server.shutdown)
        cls.site = f"http://127.0.0.1:{server.server_port}"

    def test_example_from_a_file_and_a_server(self):
        for source in (self.examples / "page.html", self.site + "/page"):
            self.assertEqual(self.output(source), self.example("page.json"))

    def test_encodings(self):
        for source in (
            self.site + "/中文",
            self.write("meta.html", '<meta charset="gbk"><p>你好'.encode("gbk")),
            self.write("wide.html", '<meta charset="gbk"><p>你好'.encode("utf-16")),
        ):
            self.assertEqual(self.result(source)["text"], "你好")

    def test_page_without_main_keeps_all_but_scripts_and_navigation(self):
        page = "<nav><nav>a</nav>b</nav><script>c</script><svg><title>d</title></svg>One<tr><td>2<td>3 &lt; 4"
        result = self.result(self.write("a.html", page))
        self.assertEqual((result["title"], result["text"]), ("", "One\n2 3 < 4"))

    def test_limit(self):
        result = self.result(self.write("a.html", "<p>abcdef"), "--limit", "4")
        self.assertEqual(result, {"title": "", "text": "abcd", "characters": 6, "truncated": True})

    def test_errors(self):
        self.assert_fails("404", self.site + "/gone")
        self.assert_fails("application/pdf", self.site + "/report.pdf")
        self.assert_fails("only http and https", self.write("a.html", "<p>a").as_uri())
        self.assert_fails("needs JavaScript", self.write("app.html", "<script>start()</script>"))
        self.assert_fails("over 5 MB", self.write("big.html", "a" * 5_000_001))
        self.assert_fails("missing.html", "missing.html")
