"""Languages, messages, text direction, and numbers as people read and type them."""
