"""The same few routes serve every widget."""
