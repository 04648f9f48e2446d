"""Random repositories for `gh skill install`."""

from pytest_skills.drift.repository import RepositoryBuilder
from pytest_skills.drift.skill_collections import add_skills, ask_for_part

_PLACES = (
    *("skills",) * 12,
    *(".", ".", "skills/group", "skills/other", "skills/a/b", "skills/_group", "skills/.curated"),
    *("topic", "a/b/skills", "a/skills/group", "tests/fixtures/skills", "node_modules/a/skills"),
    *("plugins", "plugins/kit/skills", "plugins/kit/skills/group", "plugins/skills"),
    *("plugins/_kit/skills", "a/plugins/kit/skills", "skills/plugins", "skills/skills"),
    *(".claude/skills", ".agents/skills/group", "a/.github/skills", ".a/b/skills", ".hidden"),
    *("plugins/kit/.claude/skills", "a/skills/skills", "skills/group/skills"),
)
_AGENTS = (*(("codex",),) * 6, ("claude-code",), ("claude-code", "codex"))


def generate(repository: RepositoryBuilder) -> None:
    add_skills(repository, _PLACES, odd=0.3)
    ask_for_part(repository)
    chances = {"--allow-hidden-dirs": 0.25, "--scope=user": 0.15}
    flags = [flag for flag, chance in chances.items() if repository.chance(chance)]
    repository.ask_for(agents=repository.pick(_AGENTS), flags=flags)
