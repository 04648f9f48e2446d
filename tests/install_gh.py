"""Install conda-forge's build of gh: the verified release, or with `latest` the newest."""

import shutil
import subprocess
import sys
import tempfile

from pytest_skills.cli import main
from pytest_skills.installers.registry import installer_for

conda = shutil.which("micromamba") or shutil.which("conda")
if conda is None:
    sys.exit("gh comes from conda-forge, which needs micromamba or conda on PATH")
verified = installer_for("gh-skill").verified.split()[-1]
package = "gh" if sys.argv[1:] == ["latest"] else f"gh={verified}"
with tempfile.TemporaryDirectory() as folder:
    channel = ["--override-channels", "--channel=conda-forge"]
    subprocess.run(
        [conda, "create", "--yes", f"--prefix={folder}/gh", *channel, package], check=True
    )
    sys.exit(main(["clients", "install", "gh", f"--from={folder}/gh/bin/gh"]))
