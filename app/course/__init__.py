"""Turns a folder of markdown into an immutable `Course`."""
