"""What Bonsai adds to CommonMark, one rule to a file. `parser.py` lists them in order."""
