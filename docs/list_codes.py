"""Rewrite the table of codes in reference.md: python docs/list_codes.py"""

import re
from pathlib import Path

from pytest_skills.base.codes import CODES

PAGE = Path(__file__).with_name("reference.md")


def page() -> str:
    rows = [f"| `{name}` | {code.meaning} | {code.fix} |\n" for name, code in sorted(CODES.items())]
    table = "".join(["| Code | Meaning | Usual fix |\n|---|---|---|\n", *rows])
    marked = re.compile(r"(?s)(?<=<!-- generated -->\n).*(?=<!-- end -->)")
    return marked.sub(lambda _: table, PAGE.read_text("utf-8"))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
