"""Routes, rendering and security."""
