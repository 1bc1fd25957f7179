"""From one file's markdown to its sections of finished HTML."""
