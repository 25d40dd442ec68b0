"""Light and dark colours, and icons that follow them."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from workbench_resources import resource
from workbench_ui.widgets.glyphs import GlyphEngine


@dataclass(frozen=True)
class Colors:
    window: str
    panel: str
    field: str
    canvas: str
    line: str
    hover: str
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    selected: str
    good: str
    warning: str
    error: str


LIGHT = Colors(
    window="#eceef2",
    panel="#f8f9fb",
    field="#ffffff",
    canvas="#dde1e8",
    line="#ccd1da",
    hover="#e0e4ec",
    text="#1f2430",
    muted="#596273",
    disabled="#a0a7b4",
    accent="#2f62d8",
    on_accent="#ffffff",
    selected="#d5e1fb",
    good="#1b7a43",
    warning="#9a5f00",
    error="#c22f35",
)
DARK = Colors(
    window="#1d1f26",
    panel="#262932",
    field="#191b21",
    canvas="#131419",
    line="#3b404d",
    hover="#333744",
    text="#e4e7ee",
    muted="#9ca4b4",
    disabled="#626979",
    accent="#6f9bff",
    on_accent="#0e1422",
    selected="#31426b",
    good="#5fd08c",
    warning="#f0b64d",
    error="#ff7b80",
)

# Icons read these objects each time they paint, so changing them in place recolours every icon.
_INKS = {role: QColor(value) for role, value in asdict(LIGHT).items()}


def color(role: str) -> QColor:
    """The current colour for a field of `Colors`. Ask when painting: the theme can change."""
    return QColor(_INKS[role])


def icon(name: str, role: str = "text") -> QIcon:
    """A Material Design icon by its name, such as `content-save`."""
    return QIcon(GlyphEngine(name, _INKS[role], _INKS["disabled"]))


def picture_icon(pixmap: QPixmap) -> QIcon:
    """An icon that keeps its own colours in a selected row."""
    picture = QIcon(pixmap)
    picture.addPixmap(pixmap, QIcon.Mode.Selected)
    return picture


def apply_theme(choice: str) -> None:
    """Apply the `light` or the `dark` theme. Any other choice follows the system."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colors = {"light": LIGHT, "dark": DARK}.get(choice, DARK if system_is_dark else LIGHT)
    for role, value in asdict(colors).items():
        _INKS[role].setRgba(QColor(value).rgba())
    sheet = Template(resource("themes", "workbench.qss").read_text("utf-8")).substitute(
        asdict(colors), icons=resource("icons").as_posix()
    )
    if sheet != application.styleSheet():
        application.setPalette(_palette(colors))
        application.setStyleSheet(sheet)


def _palette(colors: Colors) -> QPalette:
    palette = QPalette(QColor(colors.panel), QColor(colors.window))
    role = QPalette.ColorRole
    for value, roles in (
        (colors.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (colors.field, (role.Base, role.ToolTipBase)),
        (colors.panel, (role.AlternateBase,)),
        (colors.muted, (role.PlaceholderText,)),
        (colors.accent, (role.Highlight, role.Accent, role.Link)),
        (colors.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(value))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colors.disabled))
    return palette
