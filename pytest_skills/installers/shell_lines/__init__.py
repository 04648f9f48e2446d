"""A README's `git clone`, `cp` and `ln` lines, simulated in memory.

It declares no INSTALLER, since there is nothing to follow without such lines.
"""
