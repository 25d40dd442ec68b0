"""Which objects say more than we understand. Any such word or property may lock or hide one.

The lists here are of what is harmless, so a gap in them costs a note and never a false verdict.
"""

import re
from collections.abc import Iterable

from workbench.core.model import roles
from workbench.dungeon.formats.maps.meanings.readings import ObjectReading
from workbench.dungeon.formats.maps.objects import own_fields
from workbench.dungeon.model.entities import Thing
from workbench.io.maps.concealment import SECRECY, is_concealed, says_in_sight
from workbench.io.maps.guessing import any_word, spaced
from workbench.io.maps.marks import OWN_PREFIX
from workbench.io.maps.stated import CONDITION, DESTINATION, UNDERSTOOD, references_of, texts_of
from workbench.io.maps.tiled.records import ObjectValue, PropertyValue

_PLAIN_WORDS = any_word(
    r"\d+ [a-z] the of to and object entity entitie thing item marker point layer group "
    r"door doorway gate stair staircase stairway portal warp teleport teleporter transition "
    r"map change exit entrance entry goal start player level room floor key "
    r"torch lamp lantern candle light lever switch button wall passage "
    r"up down upstair downstair left right top bottom north south east west horizontal vertical "
    r"front main double wood wooden plain normal default open opened closed unlocked "
    r"environment actor game"
)
_IN_SIGHT = any_word(
    r"red green blue yellow orange purple white black gold golden silver bronze iron steel metal "
    r"stone oak glass big small large great heavy old rusty spiral back side inner outer upper "
    r"lower first second next previous in out inside outside from leave enter go "
    r"boss sealed barred portcullis ladder spot spotlight lighting ambient ceiling street fire "
    r"world overworld town village city forest field road route beach mountain cave mine dungeon "
    r"castle tower temple shrine church crypt house home inn tavern shop store hall kitchen "
    r"bedroom library cellar basement attic garden yard prison cell arena "
    r"event trigger triggerable interaction interactive interactable zone area spawn "
    r"particle effect flame path waypoint"
)
"""Words that do not hide a thing, though they may lock it."""
_WHITHER = re.compile(r"\bto (?:the )?\w+")
"""Matches the part of a name that says where a way leads."""
_OF_ARRIVAL = any_word(
    r"\d+ [xy] target dest destination to next map level room scene file path id name "
    r"entrance entry exit spawn player pos position point waypoint tile dir direction "
    r"portal walk is sensor"
)
"""The words of the properties that say where a way leads, or what a lever works."""
_OF_LOCKS = any_word("lock locked block")
_OF_SECRETS = any_word("secret hidden concealed fake false illusory")
"""Words that hide a door, and do not lock it."""
_OF_LOOKS = re.compile(
    r"(?:\w+ )?(?:sound|sfx|sprite|image|texture|animation)|facing|orientation|rotation"
    r"|width|height|radius|intensity|brightness|flicker(?:ing)?|(?:target|dest|destination|to) [xy]"
)
_SORT = re.compile(
    rf"(?:\w+ )?(?:state|status|type|kind|material|direction)|name|tags?|{CONDITION.pattern}"
)
"""Matches a property whose value is read like a name."""
_OF_KEYS = re.compile("id|name|label|description|colou?r|amount|count|quantity|gives?")
_PAIRS = re.compile(r"(?:\w+ ?)?(?:id|colou?r|type|kind)")


def may_be_locked(each: ObjectReading, targets: set[str]) -> bool:
    """Whether a door, a way, an exit or a key may ask for more than we know.

    `targets` are the names by which links find their other ends.
    """
    role, own = each.row.role, each.object
    if role == roles.KEY:  # Its name only says which key it is.
        said = (name for name in own.properties if not _describes_a_key(each, name))
        return bool(_IN_SIGHT.sub("", _unread(each, (), said)).strip())
    is_exit = role == roles.GOAL and "exit" in spaced(f"{own.type} {own.name}").split()
    is_passed = role == roles.DOOR or (role == roles.LOCK and each.lock) or each.leads_to
    if not (is_exit or is_passed):
        return False
    names = (own.type, "" if own.name in targets else own.name)
    words = _OF_SECRETS.sub("", _unread(each, names, each.object.properties))
    return bool(words.strip())


def _describes_a_key(each: ObjectReading, name: str) -> bool:
    """Whether a property says what a key is or opens, or is a number that asks for nothing."""
    value = each.object.properties[name]
    is_zero = value == 0 and not isinstance(value, bool)
    is_label = str(value).casefold() == each.label
    return is_zero or is_label or bool(_OF_KEYS.fullmatch(spaced(name)))


def may_be_secret(each: ObjectReading) -> bool:
    """Whether something that players would see by its role is not known to be in plain sight."""
    own, layer = each.object, each.placed.layer
    is_shown = each.row.visible and each.row.role not in (roles.START, roles.DECORATION)
    if not is_shown or says_in_sight(own, layer) or is_concealed(own, layer):
        return False
    if not (own.visible and layer.visible):
        return True
    of_layer = [name for name in layer.properties if not SECRECY.fullmatch(spaced(name))]
    names = [_WHITHER.sub("", spaced(name)) for name in (own.type, own.name)]
    names += (layer.name, *layer.groups, *of_layer)
    telling = (name for name in own.properties if _may_hide(each.row.role, spaced(name)))
    return bool(_IN_SIGHT.sub("", _unread(each, names, telling)).strip())


def _may_hide(role: str, words: str) -> bool:
    """Whether a property of this name may hide a thing. A torch that works a door is still seen."""
    if role == roles.LIGHT:
        return bool(_SORT.fullmatch(words))
    return role in roles.DOORS or words == "name" or bool(_OF_ARRIVAL.sub("", words).strip())


def _unread(each: ObjectReading, names: Iterable[str], properties: Iterable[str]) -> str:
    """Return the words of these names and properties of an object that told us nothing."""
    said = list(names)
    for name in properties:
        value = each.object.properties[name]
        if value in ("", None) or _is_read(each, name, value):
            continue
        said.append(str(value) if _SORT.fullmatch(spaced(name)) else "property")
    words = _OF_LOCKS.sub("", _PLAIN_WORDS.sub("", spaced(" ".join(said)))).split()
    paired_by = spaced(each.label).split() if each.lock else ()
    return " ".join(word for word in words if word not in paired_by)


def _is_read(each: ObjectReading, name: str, value: PropertyValue) -> bool:
    """Whether a property has gone into the object's reading, or is only about its looks."""
    words, role = spaced(name), each.row.role
    if name.removeprefix(OWN_PREFIX) in own_fields(Thing(1, (0, 0)), each.row):
        return True
    if role == roles.LINK and DESTINATION.fullmatch(words):
        return True
    if isinstance(value, ObjectValue):
        return not value or value == each.leads_to or (role in roles.NUMBERED and each.lock > 0)
    if each.leads_to and texts_of(each.object) == [value] and not references_of(each.object):
        return True
    if _PAIRS.fullmatch(words) and str(value).casefold() == each.label:
        return True
    is_tint = words in ("color", "colour") and role == roles.LIGHT
    return is_tint or any(names.fullmatch(words) for names in (*UNDERSTOOD, SECRECY, _OF_LOOKS))
