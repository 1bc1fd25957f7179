"""Every table. Importing a module adds its tables to `metadata`."""

from app.store.tables import teaching, tutoring
from app.store.tables.base import metadata

__all__ = ["metadata", "teaching", "tutoring"]
