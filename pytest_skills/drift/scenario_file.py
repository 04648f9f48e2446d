"""Writing a disagreement as a scenario file."""

from pathlib import Path
from typing import Any

import yaml

from pytest_skills.base.text import quoted_lines


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        """A file's lines stay lines, wherever YAML can keep them exactly."""
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def write_scenario(out: Path, scenario: dict[str, Any], notes: list[str]) -> Path:
    """The file is named after the scenario, and begins with `notes` as comments."""
    comments = quoted_lines("\n".join(notes), indent="").split("\n")
    text = yaml.dump([scenario], Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
    out.mkdir(parents=True, exist_ok=True)
    path = out / f"{scenario['name']}.skills.yaml"
    path.write_text("".join(f"# {line}\n" for line in comments) + text, encoding="utf-8")
    return path
