"""One module per simulated client, each exporting `CLIENT`."""
