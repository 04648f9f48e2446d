"""Ask the skill service inside Cursor's SDK. No public call lists skills."""

import json
from pathlib import Path

from pytest_skills.real.client import RealClient
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import LIBRARY, Program
from pytest_skills.real.question import Answer

PROGRAM = Program(
    "npm", "@cursor/sdk", LIBRARY, oldest_node=(22, 13), seeks_above=(".ignore", ".gitignore")
)

_SCRIPT = """
import childProcess from "node:child_process";
import { syncBuiltinESMExports } from "node:module";

function moved(what) {
  console.error(`${what}: the SDK's private parts have moved, and the probe must follow them`);
  process.exit(1);
}

// Catch the service as it is made, by a field that only it sets.
const FIELD = "getDisabledManagedSkillPaths";
const services = [];
Object.defineProperty(Object.prototype, FIELD, {
  set(value) {
    Object.defineProperty(this, FIELD, { value, writable: true });
    services.push(this);
  },
});

// ripgrep lists files in any order. Choose one, so that a race has the same winner each time.
const spawn = childProcess.spawn;
childProcess.spawn = (file, given, ...rest) => {
  const lists = Array.isArray(given) && given[0] === "--files";
  return spawn(file, lists ? ["--sort=path", ...given] : given, ...rest);
};
syncBuiltinESMExports();

const { createAgentPlatform } = await import("@cursor/sdk");
const platform = await createAgentPlatform();
await platform.prewarmLocalWorkspace({
  local: { cwd: process.cwd(), settingSources: ["project", "user", "plugins"] },
});
if (services.length !== 1) moved(`${services.length} objects set ${FIELD}`);
if (!services[0].getAllAgentSkills) moved("the service has no getAllAgentSkills");

const holding = (values) => ({
  withName: () => holding(values),
  with: (key, value) => holding(new Map(values).set(key, value)),
  get: (key) => values.get(key),
});
const tracing = holding(new Map());
// The service turns a failure of its parts into an empty list, so ask them first.
if (!services[0].services?.length) moved("the service has no parts");
for (const part of services[0].services) await part.getAllAgentSkills(tracing);
const skills = await services[0].getAllAgentSkills(tracing);
const reply = skills
  .filter((skill) => !skill.parseError)
  .map(({ fullPath, description }) => ({ fullPath, description }));
process.stdout.write(`\\n${JSON.stringify(reply)}\\n`, () => process.exit(0));
"""


def _listing(client: RealClient) -> list[Answer]:
    # Without it the SDK silently finds nothing below the top of a repository.
    ripgrep = next(client.executable.folder.glob("node_modules/@cursor/sdk-*/bin/rg*"), None)
    if ripgrep is None:
        raise client.failure("was installed without the ripgrep for this platform")
    reply = client.run_script(_SCRIPT, env={"CURSOR_RIPGREP_PATH": str(ripgrep)})
    return [
        Answer(folder.name, client.folder(folder), skill["description"])
        for skill in json.loads(reply.rstrip("\n").rpartition("\n")[2])
        for folder in [Path(skill["fullPath"]).parent]
    ]


PROBE = Probe(_listing)
