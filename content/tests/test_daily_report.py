import json
import re
import subprocess

from support import SKILLS, ScriptTest


class DailyReportTest(ScriptTest):
    script = SKILLS / "daily-report/scripts/collect.py"

    def setUp(self):
        super().setUp()
        self.repo = self.folder / "repo"
        self.repo.mkdir()
        self.git("init")
        self.git("config", "user.name", "web-team")
        self.git("config", "user.email", "web-team@example.com")

    def git(self, *args, **env):
        subprocess.run(["git", "-C", self.repo, *args], env={**self.env, **env}, check=True, capture_output=True)

    def commit(self, when, subject, file, *options):
        self.write("repo/" + file, subject)
        self.git("add", ".")
        self.git("commit", "-m", subject, *options, GIT_AUTHOR_DATE=when + "+08:00", GIT_COMMITTER_DATE=when + "+08:00")

    def subjects(self, *args):
        return [commit["subject"] for commit in self.result(self.repo, *args)["commits"]]

    def test_example(self):
        self.commit("2026-12-29T23:59:00", "初始化项目", "README.md")
        self.commit("2026-12-30T00:10:00", "订单支持导出 CSV", "orders/export.py")
        self.commit("2026-12-30T11:00:00", "补充订单导出的测试", "orders/test_export.py")
        self.commit("2026-12-30T23:50:00", "修复登录超时后页面空白", "login/session.py")
        self.commit("2026-12-31T00:01:00", "更新说明", "README.md")
        printed = self.output(self.repo, "--since", "2026-12-30")
        self.assertEqual(printed, self.example("commits.json"))
        cited = re.findall(r"[0-9a-f]{7}", self.example("report.md"))
        self.assertEqual(cited, [commit["commit"] for commit in json.loads(printed)["commits"]])

    def test_date_spellings(self):
        self.commit("2026-12-03T10:00:00", "一", "说明.md")
        for day in ("2026/12/3", "2026.12.03", "2026年12月3日", "２０２６－１２－０３ "):
            self.assertEqual(self.result(self.repo, "--since", day)["commits"][0]["files"], ["说明.md"])

    def test_authors_branches_and_ranges(self):
        self.commit("2026-12-01T10:00:00", "一", "a")
        self.git("switch", "-c", "side")
        self.commit("2026-12-02T10:00:00", "二", "b", "--author", "ops <ops-web-team@example.com>")
        self.git("switch", "-")
        days = ("--since", "2026-12-01", "--until", "2026-12-02")
        self.assertEqual(self.subjects(*days), ["一"])
        self.assertEqual(self.subjects(*days, "--author", "OPS"), ["二"])
        self.assertEqual(self.subjects(*days, "--everyone"), ["一", "二"])

    def test_repository_without_commits(self):
        self.assertEqual(self.subjects(), [])

    def test_errors(self):
        self.assert_fails("无法读取仓库", self.folder / "missing")
        self.assert_fails("无法识别日期", self.repo, "--since", "01/02/2027")
        self.assert_fails("没有“2027-02-30”这一天", self.repo, "--since", "2027-02-30")
        self.assert_fails("不能早于", self.repo, "--since", "2027-01-02", "--until", "2027-01-01")
        self.git("config", "--unset", "user.email")
        self.assert_fails("没有设置 user.email", self.repo)
