"""What a user asks of a check, from options, pytest's files and package.json.

PYTEST_DONT_REWRITE
"""
