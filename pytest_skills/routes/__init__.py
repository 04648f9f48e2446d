"""The ways in which skills are delivered. A route reports what happens, and grades nothing."""
