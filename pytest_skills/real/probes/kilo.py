"""Read `kilo debug skill` and the model's list, as for OpenCode."""

from functools import partial

from pytest_skills.real.namesakes import is_rival_or_twin, likelier_copy
from pytest_skills.real.platforms import npm_platform
from pytest_skills.real.probe import Probe
from pytest_skills.real.probes.opencode import listing, offers
from pytest_skills.real.programs import Program

# Not `@kilocode/cli`, a launcher whose releases are not always those of this package.
PROGRAM = Program(
    "npm",
    f"@kilocode/cli-{npm_platform()}",
    "kilo",
    native="@kilocode/cli-*/bin/kilo",
    etc="kilo",
    seeks_above=(
        *(".kilo", ".kilocode", ".claude"),
        *("kilo.json", "kilo.jsonc", "opencode.json", "opencode.jsonc"),
    ),
)

_SWITCHES = {
    **{
        f"KILO_DISABLE_{switch}": "1"
        for switch in ("MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS")
    },
    "KILO_PURE": "1",
    "KILO_TELEMETRY_LEVEL": "off",
    "KILO_DB": ":memory:",
}

PROBE = Probe(
    partial(listing, switches=_SWITCHES),
    to_record=likelier_copy,
    is_interchangeable=is_rival_or_twin,
    ask_model=partial(offers, switches=_SWITCHES, content="KILO_CONFIG_CONTENT"),
)
