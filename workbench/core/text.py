"""Text for people, kept as a template and its arguments so that a face can translate it."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, init=False)
class Text:
    """A `str.format` template with named arguments, which may be `Text` themselves.

    The template must be a literal at the call: that is how the translation catalogue finds it.

    >>> str(Text("Cannot read {name}", name="a.xsb"))
    'Cannot read a.xsb'
    """

    template: str
    arguments: tuple[tuple[str, object], ...]

    def __init__(self, template: str, /, **arguments: object) -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "arguments", tuple(arguments.items()))

    def render(self, translate: Callable[[str], str] = str) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Text) else value
            for name, value in self.arguments
        }
        return translate(self.template).format(**values)

    def __str__(self) -> str:
        return self.render()


def counted(count: int, one: str, many: str, /, **arguments: object) -> Text:
    """The singular or the plural template, with `{count}` filled in.

    >>> str(counted(2, "{count} box", "{count} boxes"))
    '2 boxes'
    """
    return Text(one if count == 1 else many, count=count, **arguments)


def verbatim(text: object) -> Text:
    """Words that are never translated, such as a title that a user typed."""
    return Text("{text}", text=str(text))
