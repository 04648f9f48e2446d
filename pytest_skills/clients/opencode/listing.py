"""What OpenCode sends its model: each permitted skill's description, whole and unescaped."""

from pytest_skills.clients.opencode.agents import Agents
from pytest_skills.clients.opencode.config import App
from pytest_skills.clients.opencode.permissions import skill_rules
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.skill import Candidate


def offer(
    app: App, skills: list[Candidate], *, knows_every_agent: bool, kind: type[Agents] = Agents
) -> None:
    agents = kind(app)
    no_session = agents.unusable() if knows_every_agent else None
    rules = skill_rules(app, agents)[::-1]
    for skill in skills:
        rule = next((rule for rule in rules if rule.covers(skill.name)), None)
        if no_session:
            skill.unoffered = no_session
        elif skill.header.description is None:
            skill.unoffered = frontmatter.missing("description").problem
        elif rule and rule.action == "deny":
            cause = f'the skill permission "{rule.pattern}" is denied in {rule.setting}'
            fix = 'allow it under "permission" or "tools"'
            skill.unoffered = rule.setting.problem("disabled", cause, fix)
