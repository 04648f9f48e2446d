"""One module for each client that can be asked, named after it, with a `PROGRAM` and a `PROBE`."""
