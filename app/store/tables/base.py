"""What all tables share: their metadata, and column types that behave alike on both databases."""

from datetime import UTC, datetime

from sqlalchemy import DateTime, Dialect, MetaData, Text, TypeDecorator

metadata = MetaData()


class Moment(TypeDecorator[datetime]):
    """Aware in Python, and UTC with no zone in the database."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        # Faster than `replace`, and a student's record has thousands.
        return value and datetime.combine(value, value.time(), UTC)


class AnyText(TypeDecorator[str]):
    """Text that may come from a request. PostgreSQL refuses the character NUL."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\N{REPLACEMENT CHARACTER}")
