"""Planning the tests of a check, following each delivery, and grading what happened."""
