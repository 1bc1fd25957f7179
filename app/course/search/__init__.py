"""Finds the sections of a course that hold a reader's words.

Words are indexed, and so is each character of Japanese, which therefore needs no dictionary.
Whatever is longer is then looked for in the few sections that hold all its parts.
"""
