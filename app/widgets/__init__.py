"""Live figures: each is a pure function from bounded parameters to a result."""
