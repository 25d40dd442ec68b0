"""Keys by their place on the keyboard, for layouts whose letters and digits lie elsewhere."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

# The first scan code of each row of a PC keyboard. X11 and Wayland add 8 to all of them.
_PC_ROWS = {2: "1234567890", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL;", 44: "ZXCVBNM,."}
_PC = {first + at: key for first, row in _PC_ROWS.items() for at, key in enumerate(row)}
_MAC = dict(enumerate("ASDFHGZXCV BQWERYT123465 97 80]OU[IP LJ K; , NM."))
_STEPS = {"W": (0, -1), "A": (-1, 0), "S": (0, 1), "D": (1, 0)}

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def is_plain(event: QKeyEvent) -> bool:
    """Whether no Shift, Ctrl, Alt or Meta is held."""
    ignored = Qt.KeyboardModifier.KeypadModifier | Qt.KeyboardModifier.GroupSwitchModifier
    return not event.modifiers() & ~ignored


def place_of(event: QKeyEvent) -> str:
    """What a US keyboard has at the place of this key; empty if that is not known."""
    if sys.platform == "darwin":
        # A's code is 0, which is also what an event without a code has.
        is_real = event.nativeModifiers() or event.nativeVirtualKey()
        return _MAC.get(event.nativeVirtualKey(), "").strip() if is_real else ""
    return _PC.get(event.nativeScanCode() - (0 if sys.platform == "win32" else 8), "")


def latin_key(event: QKeyEvent) -> int:
    """The event's key; or, for a letter of another script and for the row of digits, its place."""
    place, key = place_of(event), event.key()
    is_latin = key < 0x80
    return ord(place) if place.isdigit() or (place and not is_latin) else key


def walking_step(event: QKeyEvent) -> tuple[int, int] | None:
    """The step for an arrow, or for the keys where a US keyboard has W, A, S and D."""
    if not is_plain(event):
        return None
    letter = chr(event.key()) if event.key() < 0x80 else ""
    return ARROWS.get(event.key()) or _STEPS.get(place_of(event)) or _STEPS.get(letter)
