"""Text that is declared in English where it arises, and translated where it is shown."""


class Message:
    """`Message("{n} is too large.", n=9)`. A value may itself be a message."""

    __slots__ = ("text", "values")

    def __init__(self, text: str, /, **values: object) -> None:
        self.text = text
        self.values = values

    def __repr__(self) -> str:
        return f"Message({self.text!r}, **{self.values})"


class Plural(Message):
    """`Plural("{n} bit", "{n} bits", 3)`. The count is the value `n`."""

    __slots__ = ("count", "plural")

    def __init__(self, text: str, plural: str, count: int, /, **values: object) -> None:
        super().__init__(text, n=count, **values)
        self.plural = plural
        self.count = count


class InputError(ValueError):
    """Input that cannot be used, with the reason for the person who gave it."""

    def __init__(self, message: Message) -> None:
        super().__init__(message.text)
        self.message = message
