"""Which of the repository's packages cover each skill."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.paths import lineage, posix, within
from pytest_skills.repository.pi_packages import pi_packages
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.repository.unfollowed import Unfollowed
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Basis, Claim, Delivery, Route
from pytest_skills.routes.package.consumers import Consumers
from pytest_skills.routes.package.source import PackageDelivery


class PackageRoute(Route):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        contents = context.contents
        self._deliveries = {
            package: self._delivery(package, artifact_of(package, context.artifacts))
            for package in contents.packages
            if package.publishable
        }
        # A private package is here too, since the packages above it do not hold its skills.
        self._by_folder: dict[str, list[Package]] = {}
        for package in contents.packages:
            self._by_folder.setdefault(posix(package.folder), []).append(package)
        self._reaching_out = [
            package
            for package in self._deliveries
            if any(path.startswith("..") for path in package.named_paths)
        ]
        meant = (f for skill in contents.skills if not skill.passed_over for f in skill.folders)
        promising = [package for package in self._deliveries if package.skill_paths]
        above_skills = {step for folder in meant for step in lineage(folder)} if promising else ()
        # They promise skills and have none, so their builds must fetch them from elsewhere.
        self._copiers = [p for p in promising if posix(p.folder) not in above_skills]
        self._claiming: set[Delivery] = set()
        self._followed = {each for p, each in self._deliveries.items() if self._follows(p)}

    def deliveries(self) -> Iterator[PackageDelivery]:
        for package, delivery in self._deliveries.items():
            if delivery not in self._followed:
                continue
            is_given = delivery.needs and delivery.needs[0] is not package
            is_promising = package.skill_paths and not delivery.is_above_root
            if delivery in self._claiming or is_given or (is_promising and delivery.needs):
                yield delivery

    def claims(self, skill: FoundSkill) -> list[Claim]:
        options = self.context.options
        spell = self.repository.spellings
        demanded = [f for f in skill.folders if options.ship and options.must_ship(spell([f]))]
        claims = [claim for folder in demanded for claim in self._demanded(skill, folder)]
        if not demanded:
            claims = [claim for folder in skill.folders for claim in self._covering(skill, folder)]
            claims += self._claims(self._copiers, skill, skill.folder, Basis.INSIDE)
        claims = [claim for claim in claims if claim.delivery in self._followed]
        self._claiming.update(claim.delivery for claim in claims)
        return claims

    def _delivery(self, package: Package, given: Artifact | None) -> PackageDelivery:
        return PackageDelivery(self.context, package, given)

    def _follows(self, package: Package) -> bool:
        """Return False for a package for pi, unless a consumer was chosen for it as well."""
        if package not in pi_packages(self.context.contents).packages:
            return True
        clients, text = self.context.options.clients, self.repository.disk.text
        consumers = Consumers(clients, "npm", text(f"{posix(package.folder)}/package.json"))
        return consumers.is_any_chosen

    def unfollowed(self) -> Iterable[Unfollowed]:
        contents = self.context.contents
        packages = [package for package in contents.packages if package.ecosystem == "npm"]
        has_skills = any(
            self._deliveries.get(package) in self._claiming
            or package.skill_paths
            or any(within(s.folder, posix(package.folder / "skills")) for s in contents.skills)
            for package in packages
        )
        if not has_skills:
            return ()
        from pytest_skills.routes.package.other_folders import unpacked_releases

        return unpacked_releases(self.repository, packages)

    def _covering(self, skill: FoundSkill, folder: str) -> Iterator[Claim]:
        contents = self.context.contents
        importer = contents.importer(folder)
        if importer in self._deliveries:
            assert importer
            self._deliveries[importer].names_a_skill = True
            yield from self._claims([importer], skill, folder, Basis.BELOW)
            return
        naming, nearest = self._around(folder)
        for package in dict.fromkeys([*naming, *(() if importer else nearest)]):
            delivery = self._deliveries[package]
            is_below = within(folder, f"{delivery.folder}/skills")
            # Of a folder's two kinds of package, either may bring its `skills`.
            pool = delivery.folder if is_below else None
            if package in naming:
                delivery.names_a_skill = True
                yield Claim(delivery, skill, folder, Basis.NAMED, pool)
            elif folder[len(delivery.folder) :].startswith("/."):
                continue
            elif is_below or package.problem:
                yield Claim(delivery, skill, folder, Basis.BELOW, pool)
            elif not (delivery.is_above_root or contents.is_for_one_agent(skill, folder)):
                yield Claim(delivery, skill, folder, Basis.INSIDE)

    def _demanded(self, skill: FoundSkill, folder: str) -> Iterable[Claim]:
        """Return the claims on a skill of `skills_ship`, which any artifact may bring."""
        naming, nearest = self._around(folder)
        importer = self.context.contents.importer(folder)
        others = sorted(self._deliveries, key=lambda package: not package.skill_paths)
        packages = [importer] if importer in self._deliveries else naming or [*nearest, *others]
        claims = self._claims(filter(None, dict.fromkeys(packages)), skill, folder, Basis.DEMANDED)
        return [claim._replace(pool="skills_ship") for claim in claims]

    def _around(self, folder: str) -> tuple[list[Package], list[Package]]:
        """Return the packages whose manifests name the skill, and the nearest ones above it."""
        steps = [step for step in lineage(folder) if step in self._by_folder]
        above = [p for step in steps for p in self._by_folder[step] if p.publishable]
        naming = [p for p in dict.fromkeys(above + self._reaching_out) if p.names(Path(folder))]
        return naming, [package for package in above if posix(package.folder) == steps[0]]

    def _claims(
        self, packages: Iterable[Package], skill: FoundSkill, folder: str, basis: Basis
    ) -> list[Claim]:
        return [Claim(self._deliveries[package], skill, folder, basis) for package in packages]


def artifact_of(package: Package, artifacts: tuple[Artifact, ...]) -> Artifact | None:
    """Return the last of the given artifacts that has the package's name and ecosystem."""
    if not artifacts:
        return None
    from packaging.utils import canonicalize_name

    same = (
        artifact
        for artifact in reversed(artifacts)
        if artifact.ecosystem == package.ecosystem
        and canonicalize_name(artifact.name) == canonicalize_name(package.name)
    )
    return next(same, None)
