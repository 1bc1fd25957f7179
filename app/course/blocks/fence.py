"""What the `widget`, `chart` and `diagram` fences share: an id, and settings in YAML."""

from dataclasses import dataclass
from typing import Any, TypeVar

from markupsafe import Markup
from pydantic import BaseModel, ConfigDict, ValidationError

from app.course.files.configuration import unusable
from app.course.pages.page import Page
from app.language.messages import InputError, Message

Model = TypeVar("Model", bound=BaseModel)


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


@dataclass(frozen=True, slots=True)
class Fence:
    page: Page
    line: int
    id: str
    argument: str  # a widget's name
    values: dict[str, Any]  # in a translation, laid over those of the source text

    def settings(self, model: type[Model], values: dict[str, Any] | None = None) -> Model | None:
        try:
            return model.model_validate(self.values if values is None else values)
        except ValidationError as error:
            faults = error.errors()
        for fault in faults[:5]:
            names = [part for part in fault["loc"] if isinstance(part, str)] or [self.id]
            cause = fault.get("ctx", {}).get("error")
            self.refuse(names[-1], cause.message if isinstance(cause, InputError) else fault["msg"])
        return None

    def refuse(self, name: str, reason: Message | str) -> None:
        self.page.report(self.page.line_of(f"{name}:", self.line), unusable(name, reason))

    def html(self, markdown: str) -> Markup:
        return self.page.inline(markdown, self.page.line_of(markdown[:20], self.line))


def overlaid(source: Any, translation: Any) -> Any:
    if isinstance(source, dict) and isinstance(translation, dict):
        return source | {key: overlaid(source.get(key), own) for key, own in translation.items()}
    return translation
