"""Results as a terminal table, as JSON and for GitHub Actions."""
