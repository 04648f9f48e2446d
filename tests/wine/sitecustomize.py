"""Make Python under wine 8 behave as it does for an ordinary account on Windows."""

import _winapi
import os


def _refuse_link(source, link, *arguments, **keywords):
    raise OSError(None, "A required privilege is not held by the client", source, 1314, link)


# wine reports success and makes no link.
os.symlink = _refuse_link
# wine lacks this call, and shutil copies without it.
del _winapi.CopyFile2
