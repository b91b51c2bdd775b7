"""Runs a skill's script as an agent would: as a process, from another folder."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SKILLS = Path(__file__).resolve().parents[1] / "skills"
PYTHON = os.environ.get("PYTHON") or sys.executable


def missing_tool(reason):
    """Skip the test, except in CI, which must have every tool."""
    raise (AssertionError if os.environ.get("CI") else unittest.SkipTest)(reason)


class ScriptTest(unittest.TestCase):
    script = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.examples = self.script.parents[1] / "examples"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        # A Windows pipe is not UTF-8, and the JSON has to be.
        self.env.update(PYTHONIOENCODING="cp1252", no_proxy="*", GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def example(self, name):
        return (self.examples / name).read_text(encoding="utf-8")

    def run_script(self, args, **env):
        return subprocess.run(
            [PYTHON, self.script, *args], cwd=self.folder, env={**self.env, **env},
            stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
        )

    def output(self, *args):
        done = self.run_script(args)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def result(self, *args):
        return json.loads(self.output(*args))

    def assert_fails(self, message, *args):
        done = self.run_script(args, PYTHONIOENCODING="utf-8")
        self.assertNotEqual(done.returncode, 0)
        self.assertEqual(done.stdout, "")
        self.assertIn(message, done.stderr)
        self.assertNotIn("Traceback", done.stderr)
