"""Random repositories for `npx skills add`."""

from pytest_skills.drift.repository import RepositoryBuilder


def generate(repository: RepositoryBuilder) -> None:
    repository.ask_for(agents=(repository.pick(("claude-code", "codex")),))
    for _ in range(repository.random.randint(1, 4)):
        folder = f"{repository.pick(('skills', 'skills/group', 'topic'))}/{repository.name()}"
        repository.skill(folder, odd=0.2)
        repository.file(f"{folder}/run.sh", "#!/bin/sh\n", executable=repository.chance(0.5))
        if repository.chance(0.3):
            repository.link(f"{folder}/start.sh", "run.sh")
    if repository.chance(0.2):
        repository.ask_for(flags=["--full-depth"])
