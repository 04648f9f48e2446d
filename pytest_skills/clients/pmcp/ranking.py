"""pmcp's `skill_find` without embeddings. Names are not ranked."""

import re

from pytest_skills.discovery.skill import Candidate

RESULTS = 5


def rank(query: str, skills: list[Candidate]) -> list[Candidate]:
    scores = {
        skill: _score(query, " ".join([skill.header.description or "", *skill.keywords]))
        for skill in skills
    }
    matching = [skill for skill in skills if scores[skill] > 0]
    return sorted(matching, key=lambda skill: (-scores[skill], _locale_order(skill.name)))[:RESULTS]


def _score(query: str, description: str) -> float:
    asked, described = _words(query), _words(description)
    overlap = sum(word in described for word in asked) / len(asked) if asked else 0
    asked_pairs, described_pairs = _pairs(asked), _pairs(described)
    if not (asked_pairs and described_pairs):
        return overlap / 2
    dice = 2 * len(asked_pairs & described_pairs) / (len(asked_pairs) + len(described_pairs))
    return (overlap + dice) / 2


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _pairs(words: list[str]) -> set[str]:
    joined = "".join(words)
    return {joined[index : index + 2] for index in range(len(joined) - 1)}


def _locale_order(name: str) -> tuple[str, str]:
    """As JavaScript's localeCompare: punctuation first, and case only to break a tie."""
    punctuation_first = str.maketrans("_-.@/", "\1\2\3\4\5")
    return name.casefold().translate(punctuation_first), name.swapcase()
