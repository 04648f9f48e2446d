"""Run `npx skills add`."""

from pytest_skills.real import written
from pytest_skills.real.git_host import BRANCH
from pytest_skills.real.installer import Job, RealInstaller, Step

PROJECT_FOLDERS = (".agents", ".claude", ".kilocode", ".pi", ".qwen")
USER_FOLDERS = (
    *(".agents", ".claude", ".codex", ".gemini", ".copilot", ".config/opencode"),
    *(".cursor", ".kilocode", ".openclaw", ".pi/agent", ".qwen"),
)


def _steps(job: Job) -> list[Step]:
    request = job.request
    # GitLab's spelling is the one with a folder that it takes for any host.
    in_folder = f"{job.source.removesuffix('.git')}/-/tree/{BRANCH}/{request.path}"
    agents = ("--agent", *job.agents) if request.agents else ()
    skills = ("--skill", *request.skills) if request.skills else ()
    source = in_folder if request.path else job.source
    for own in request.written:
        # Only the agents that can be asked are installed for, and `@NAME` goes with the source.
        words = written.arguments(own, source, without=("-a", "--agent"))
        in_source = skills if not set(request.skills) <= set(words) else ()
        return [Step((*words, "--yes", *agents, *in_source))]
    return [Step(("add", source, "--yes", *job.flags, *agents, *skills))]


INSTALLER = RealInstaller(
    "skills-cli",
    _steps,
    installs=(
        *(f"{folder}/skills/*" for folder in PROJECT_FOLDERS),
        *(f"~/{folder}/skills/*" for folder in USER_FOLDERS),
    ),
    env={"DO_NOT_TRACK": "1"},
)
