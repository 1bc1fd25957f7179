"""Generated exam problems: the contract, the one grader, and one module a topic."""
