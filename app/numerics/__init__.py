"""Every formula of the course, once: numpy and exact fractions, with no I/O."""
