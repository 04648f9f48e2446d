"""Find out whether this account may make symbolic links."""

import os
import tempfile

# Windows gives this error to an ordinary account, unless Developer Mode is on.
_NO_PRIVILEGE = 1314


def may_make_links() -> bool:
    """Return False if the system refuses this account a link in a temporary folder."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            os.symlink("target", os.path.join(folder, "link"))
    except OSError as error:
        return getattr(error, "winerror", None) != _NO_PRIVILEGE
    return True
