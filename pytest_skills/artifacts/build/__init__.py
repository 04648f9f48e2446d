"""Run a package's real packer on a scratch copy, once a run."""
