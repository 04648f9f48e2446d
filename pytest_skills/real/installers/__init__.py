"""One module for each install route, named after it, with an `INSTALLER`."""
