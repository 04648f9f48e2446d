"""Which package each of `skills_install`'s commands belongs to, and which skills it covers."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.paths import basename, posix, within
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.command.delivery import OwnCommand
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Basis, Claim, Delivery, Route, Scope


class CommandRoute(Route):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        found = (self._delivery(command) for command in context.options.install)
        self._deliveries = [delivery for delivery in found if delivery]
        skills = [skill for skill in context.contents.skills if not skill.passed_over]
        self._named: dict[Delivery, set[FoundSkill]] = {}
        for delivery in self._deliveries:
            # A word that is the package's own name says nothing of which skill is wanted.
            words = set(delivery.text.split()[1:]) - {need.name for need in delivery.needs}
            named = {s for s in skills if not words.isdisjoint((s.name, basename(s.folder)))}
            if named and not words & {*delivery.as_run.split()[:1]}:
                self._named[delivery], delivery.scope = named, Scope.PART

    def deliveries(self) -> Iterable[Delivery]:
        return self._deliveries

    def claims(self, skill: FoundSkill) -> Iterator[Claim]:
        for delivery in self._deliveries:
            for folder in skill.folders:
                if (basis := self._basis(delivery, skill, folder)) is not None:
                    yield Claim(delivery, skill, folder, basis)

    def _basis(self, delivery: OwnCommand, skill: FoundSkill, folder: str) -> Basis | None:
        package = delivery.package
        if delivery.needs and package is None:
            return None
        if self.context.contents.is_for_one_agent(skill, folder):
            return Basis.INSIDE
        if delivery in self._named:
            return Basis.NAMED if skill in self._named[delivery] else Basis.INSIDE
        top = posix(package.folder) if package else self.repository.commit.top
        is_shipped = package and (
            self.context.contents.importer(folder) == package or package.names(Path(folder))
        )
        if is_shipped or within(folder, f"{top}/skills"):
            return Basis.BELOW
        return Basis.REMAINDER if within(folder, top) else Basis.INSIDE

    def _delivery(self, command: str) -> OwnCommand | None:
        from pytest_skills.artifacts.programs import as_installed
        from pytest_skills.routes.package.route import artifact_of

        context = self.context
        packages = [package for package in context.contents.packages if package.publishable]
        sources: list[Package | Artifact] = [*(context.artifacts or packages)]
        for source in sources:
            if as_run := as_installed(command, source):
                given = (
                    p
                    for p in packages
                    if p == source or artifact_of(p, context.artifacts) == source
                )
                return OwnCommand(context, command, as_run, source, next(given, None))
        if not context.artifacts:
            return OwnCommand(context, command, command, None, None)
        # With artifacts, a setting's command for the whole repository is not what is asked about.
        is_asked = "install" in context.options.settings.given
        return OwnCommand(context, command, command, sources[0], None) if is_asked else None
