"""Saying what each delivery must bring."""
