"""A pmcp server."""

from pytest_skills.clients.pmcp.ranking import rank
from pytest_skills.discovery.result import Discovery
from pytest_skills.discovery.skill import Skill
from pytest_skills.world.running.session import Session


class Matches(list[Skill]):
    """Best first. `in` also takes a name."""

    def __contains__(self, wanted: object) -> bool:
        return any(wanted in (skill, skill.name) for skill in self)


class Pmcp(Session):
    def find(self, query: str) -> Matches:
        """`skill_find`: at most five skills, ranked by their descriptions."""
        scan = self._scan(self._place)
        found = Discovery(scan)
        return Matches(found[skill.name] for skill in rank(query, scan.loaded))

    def call(self, name: str) -> str:
        """The skill's body."""
        __tracebackhide__ = True
        return self.discover()[name].body


SESSION = Pmcp
