"""One module for each client that can be asked, named after it, with `generate(world)`.

An agent's also has `FOLDERS`: those that its worlds favour, and other agents' have at times.
"""
