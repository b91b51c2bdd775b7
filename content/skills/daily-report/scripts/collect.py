#!/usr/bin/env python3
"""列出 git 仓库在某一天或某几天的提交，输出 JSON。"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
import unicodedata
from datetime import date, timedelta


def parse_day(text: str) -> date:
    """接受年在最前的写法；01/02/2027 分不清月和日，所以拒绝。"""
    match = re.fullmatch(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?", unicodedata.normalize("NFKC", text).strip())
    if not match:
        raise argparse.ArgumentTypeError(f"无法识别日期“{text}”，请写成 2027-01-02 的形式")
    try:
        return date(*map(int, match.groups()))
    except ValueError:
        raise argparse.ArgumentTypeError(f"没有“{text}”这一天") from None


def git(repo: str, *args: str) -> str:
    try:
        done = subprocess.run(["git", "-C", repo, *args], capture_output=True, encoding="utf-8", errors="replace")
    except FileNotFoundError:
        raise ValueError("找不到 git，请先安装") from None
    if done.returncode != 0:
        raise ValueError(f"无法读取仓库 {repo}：{done.stderr.strip()}")
    return done.stdout


def configured_author(repo: str) -> str:
    email = git(repo, "config", "--default", "", "--get", "user.email").strip()
    if not email:
        raise ValueError("git 没有设置 user.email，请用 --author 指定作者，或改用 --everyone")
    return f"<{email}>"


def collect(repo: str, since: date, until: date, author: str) -> list[dict[str, object]]:
    """按作者当地的日期筛选，所以变基不会把旧的工作算到今天。"""
    log = git(
        repo, "-c", "core.quotePath=false", "log", "--reverse", "--no-merges", "--no-show-signature",
        "--no-renames", "--name-only", "--encoding=UTF-8", "--format=%x00%H%n%as%n%aN%n%s",
        "--fixed-strings", "--regexp-ignore-case", f"--author={author}",
        f"--since={since - timedelta(days=2)}",  # 留出时区的余量。
        "--branches", "--ignore-missing", "HEAD", "--",
    )
    commits: list[dict[str, object]] = []
    for entry in log.split("\0")[1:]:
        commit, day, name, subject, *files = entry.split("\n")
        if since <= date.fromisoformat(day) <= until:
            files = [file for file in files if file]
            commits.append({"commit": commit[:7], "date": day, "author": name, "subject": subject, "files": files})
    return commits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo", help="仓库的路径")
    parser.add_argument("--since", type=parse_day, default=date.today(), help="第一天（默认今天）")
    parser.add_argument("--until", type=parse_day, help="最后一天（默认与第一天相同）")
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--author", help="作者姓名或邮箱的一部分（默认取 git 的 user.email）")
    who.add_argument("--everyone", action="store_true", help="列出所有人的提交")
    args = parser.parse_args()
    until = args.until or args.since
    if until < args.since:
        parser.error("--until 不能早于 --since")
    try:
        author = "" if args.everyone else args.author or configured_author(args.repo)
        commits = collect(args.repo, args.since, until, author)
    except ValueError as error:
        sys.exit(f"错误：{error}")
    sys.stdout.reconfigure(encoding="utf-8")
    print(json.dumps({"since": str(args.since), "until": str(until), "commits": commits}, ensure_ascii=False, indent=2))


if __name__ == "__main__":
    main()
