"""What is derived from parsed lectures for the reader."""
