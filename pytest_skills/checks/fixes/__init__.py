"""Planning each fix as edits, so that the one that is printed is the one that is made."""
