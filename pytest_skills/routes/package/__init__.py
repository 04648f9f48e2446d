"""The routes `npm` and `wheel`."""
