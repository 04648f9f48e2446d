"""Install, isolate and ask the real programs."""
