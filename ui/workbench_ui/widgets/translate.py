"""Every word on screen passes through `tr`, and so through Qt's translators."""

import html
from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontDatabase

from workbench.core import Text
from workbench_resources import resource

CONTEXT = "workbench"
LANGUAGES = {"en": "English", "ko": "한국어"}


def tr(text: Text | str, /, **arguments: object) -> str:
    """Translate a `Text`, or a literal template with its arguments."""
    if isinstance(text, str):
        text = Text(text, **arguments)
    return text.render(lambda template: QCoreApplication.translate(CONTEXT, template))


def as_tooltip(text: str) -> str:
    """Escape plain text for a tooltip, which would otherwise guess at markup."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>'


def as_label(text: str) -> str:
    """Escape `&`, which menus, tabs and buttons take for a mnemonic."""
    return text.replace("&", "&&")


def _can_show(language: str) -> bool:
    """Whether we have a language, and the system has a font for it."""
    if language == "ko":
        return bool(QFontDatabase.families(QFontDatabase.WritingSystem.Korean))
    return language in LANGUAGES


def language_in_use() -> str:
    application = QCoreApplication.instance()
    return str((application and application.property("language")) or "en")


def _settled(language: str) -> str:
    """Return `language` if we have it, or else the first of the system's languages that we have."""
    if language in LANGUAGES:
        return language
    wanted = (name.split("-")[0] for name in QLocale.system().uiLanguages())
    return next(filter(_can_show, wanted), "en")


def translator_of(language: str) -> Callable[[str], str]:
    """Return a function that puts a template into `language`, whichever is in use."""
    catalogue = QTranslator()
    catalogue.load(f"{CONTEXT}_{_settled(language)}", str(resource("translations")))
    return lambda template: catalogue.translate(CONTEXT, template) or template


def install_language(language: str = "") -> None:
    """Use `language`, or else the first of the system's languages that we have."""
    application = QCoreApplication.instance()
    assert application is not None
    for old in application.findChildren(QTranslator):
        application.removeTranslator(old)
        old.deleteLater()
    language = _settled(language)
    application.setProperty("language", language)
    catalogues = {
        "qtbase": QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath),
        CONTEXT: str(resource("translations")),
    }
    for name, folder in catalogues.items():
        translator = QTranslator(application)
        if translator.load(f"{name}_{language}", folder):
            application.installTranslator(translator)
