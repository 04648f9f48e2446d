"""Run the simulated clients against the real ones, on random worlds."""
