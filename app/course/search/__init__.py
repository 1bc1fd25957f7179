"""Finds the sections of a course that hold a reader's words.

Each section is kept as one folded string and scanned. Unlike an index of words, a scan needs no
dictionary to find a one-character Japanese word.
"""
