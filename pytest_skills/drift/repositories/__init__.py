"""One module for each install route, named after it, with `generate(repository)`."""
