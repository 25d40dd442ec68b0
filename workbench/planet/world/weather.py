"""Temperature, wind and rain in each season, from sunlight, land and heights alone.

Sunlight warms each latitude, and land follows the seasons further than the sea does. Air sinks and
rises in belts that follow the sun, and rises over warm land. Wind blows down that pressure, turned
aside by the planet's spin. It carries vapour from the sea, which falls where the air is lifted.
"""

from dataclasses import dataclass

import numpy as np

from workbench.planet.geometry.graticule import (
    COLUMNS,
    LATITUDES,
    LONGITUDES,
    ROWS,
    WIDTHS,
    Field,
    Sampler,
    blurred,
    gradient,
)

LAPSE = 5.5
"""Degrees lost in a kilometre of height."""
_GYRE = 0.1
"""How far from a coast its current is felt, in radians."""
_STEPS = 26
_STRIDE = 0.05
"""How far a wind of strength 1 carries the air in a step, in radians."""


@dataclass(frozen=True)
class Physics:
    """The constants that `benchmarks/fit_climate.py` fits. None of them is a place."""

    mean_temperature: float = 20.5
    sun_warming: float = 48.1
    """Degrees for the planet's mean sunlight, added to or taken from a latitude's year."""
    ice_cooling: float = 3.37
    """Ice reflects the sun: for each degree that the year is below freezing, so much more."""
    thaw: float = 0.365
    """How much melting ice holds the summer back, for each ten degrees of frost in the year."""
    clear_warming: float = 1.21
    """Degrees that land gains under the clear skies of high pressure."""
    upland_warming: float = 0.097
    """Degrees that a wide upland wins back for each kilometre."""
    sea_swing: float = 7.85
    land_swing: float = 18.3
    """Degrees for the same sunlight in one season, over open sea and deep inland."""
    winter_cooling: float = 1.56
    """Deep inland, winter departs so much further from the year's mean than summer does."""
    sea_reach: float = 0.295
    """How far inland the sea's mildness is carried, in radians."""
    belt_shift: float = 0.252
    """The share of the sun's swing that the belts of pressure follow."""
    belt_spread: float = 1.11
    """The belts' spread. Above 1, they lie further toward the poles than 30° and 60°."""
    monsoon: float = 0.756
    polar_monsoon: float = 0.11
    """The fall in pressure for each degree that a place is warmer than its latitude: at the
    equator, and at the poles."""
    friction: float = 0.206
    """Beside the spin's pull on the wind, which is 1 at the poles."""
    belt_lift: float = 7.0
    heat_lift: float = 0.0795
    storm_lift: float = 2.26
    current_lift: float = 12.0
    poleward_lift: float = 8.99
    slope_lift: float = 0.0334
    """How much rain is favoured by low pressure, hot ground, the storms of the middle latitudes,
    a warm current, wind that slides up over colder air, and wind that meets a slope."""
    lee_sink: float = 0.157
    inland_sink: float = 0.615
    """How much it is held back behind a slope, and far from the sea."""
    storm_fading: float = 0.72
    """The share of their strength that storms have lost deep inland."""
    mixing: float = 0.0843
    """How much eddies even out the humidity of neighbouring air."""
    soaking: float = 0.0515
    """The share of the rain on land that does not return to the air."""
    ground_vapour: float = 0.0154
    """The share of what the air could still hold that land makes up in a step."""
    rain_rate: float = 0.0253
    """The share of its vapour that undisturbed air loses in a step."""
    rain_scale: float = 22000.0
    """Millimetres a year, if all the vapour over a sea of 25 °C fell in each step."""


@dataclass(frozen=True)
class Season:
    temperature: Field
    """The temperature at sea level, in °C."""
    rainfall: Field
    """The rainfall, in millimetres a year."""
    wind: tuple[Field, Field]
    """Eastward and northward."""


def seasons(
    land: Field, kilometres: Field, tilt: float, warmth: Field, meander: Field, physics: Physics
) -> tuple[Season, Season, Season]:
    """The northern summer, the equinoxes and the northern winter.

    `warmth` adds degrees, and `meander` moves the belts northward. It and `tilt` are in radians.
    """
    sunlight = _yearly_sunlight(tilt) - 1
    yearly = physics.mean_temperature + warmth + physics.sun_warming * sunlight
    yearly += physics.ice_cooling * yearly.clip(-10, 0)
    yearly += physics.upland_warming * blurred(kilometres, 0.1)
    inland, currents = _inland(land, physics), _currents(land)
    response = physics.sea_swing + (physics.land_swing - physics.sea_swing) * inland
    swing = response * (_sunlight(tilt) - _sunlight(-tilt)) / 2
    in_summer = 1 / (1 + physics.thaw * (-yearly / 10).clip(0))
    in_winter = 1 + physics.winter_cooling * inland
    storms = physics.storm_lift * np.sin(2 * LATITUDES) ** 2 * (1 - physics.storm_fading * inland)
    steady_lift = storms - physics.inland_sink * blurred(land, 0.3)
    monsoon = physics.polar_monsoon + (physics.monsoon - physics.polar_monsoon) * WIDTHS**4

    def season(side: int) -> Season:
        belts = _belts(side * tilt * physics.belt_shift + meander, physics)
        temperature = yearly + side * swing * np.where(side * swing > 0, in_summer, in_winter)
        temperature += physics.clear_warming * belts * land * WIDTHS**2
        excess = blurred(temperature - temperature.mean(axis=1, keepdims=True), 0.15)
        wind = _wind(belts - monsoon * excess, physics)
        summer = 1 + side * np.sign(LATITUDES) * min(2 * tilt, 1)
        lift = steady_lift + physics.heat_lift * excess - physics.belt_lift * belts * WIDTHS**2
        lift += physics.current_lift * currents * belts.clip(0) * summer
        lift += physics.poleward_lift * wind[1] * np.tanh(4 * LATITUDES)
        rainfall = _rainfall(land, kilometres, temperature, lift, wind, physics)
        return Season(temperature, rainfall, wind)

    return season(1), season(0), season(-1)


def _sunlight(declination: float) -> Field:
    """A day's, at each latitude, as a multiple of the planet's mean."""
    high = np.sin(LATITUDES) * np.float32(np.sin(declination))
    low = np.cos(LATITUDES) * np.float32(max(np.cos(declination), 1e-6))
    sunset = np.arccos((-high / low).clip(-1, 1))
    light: Field = 4 / np.pi * (sunset * high + low * np.sin(sunset))
    return light


def _yearly_sunlight(tilt: float) -> Field:
    declinations = np.arcsin(np.sin(tilt) * np.sin((np.arange(12) + 0.5) * np.pi / 6))
    light: Field = np.mean([_sunlight(each) for each in declinations], axis=0)
    return light


def _currents(land: Field) -> Field:
    """Positive beside a warm current, and negative beside a cold one.

    Each ocean turns round its belt of high pressure, so warm water passes the eastern coasts of
    the subtropics and cold water returns along the western ones.
    """
    land_to_the_west = -gradient(blurred(land, _GYRE))[0] * _GYRE
    currents: Field = np.tanh(5 * land_to_the_west) * np.sin(3.4 * np.abs(LATITUDES)).clip(0)
    return currents


def _belts(shift: float | Field, physics: Physics) -> Field:
    """Pressure: low at the equator, high in the subtropics, low again, and high at the poles."""
    poleward = np.abs(LATITUDES - shift * np.cos(LATITUDES) ** 2) / (np.pi / 2)
    return np.broadcast_to(-np.cos(3 * np.pi * poleward**physics.belt_spread), (ROWS, COLUMNS))


def _wind(pressure: Field, physics: Physics) -> tuple[Field, Field]:
    (east, north), drag, spin = gradient(pressure), physics.friction, np.sin(LATITUDES)
    east, north = -drag * east - spin * north, spin * east - drag * north
    # No wind is stronger than 1.
    limit = np.sqrt(east**2 + north**2 + (3.3 * (drag**2 + spin**2)) ** 2)
    return east / limit, north / limit


def _upwind(wind: tuple[Field, Field]) -> Sampler:
    return Sampler(LATITUDES - _STRIDE * wind[1], LONGITUDES - _STRIDE * wind[0] / WIDTHS)


def _inland(land: Field, physics: Physics) -> Field:
    """How far inland the air is: from 0 fresh from the open sea, to 1 long over land."""
    upwind, inland = _upwind(_wind(_belts(0, physics), physics)), land
    for _ in range(_STEPS // 2):
        inland = upwind(inland)
        inland += (land - inland) * (_STRIDE / physics.sea_reach) * (2 - land)
    return (inland + blurred(land, physics.sea_reach / 2)) / 2


def _rainfall(
    land: Field,
    kilometres: Field,
    temperature: Field,
    lift: Field,
    wind: tuple[Field, Field],
    physics: Physics,
) -> Field:
    upwind = _upwind(wind)
    # Warm air holds more: about twice as much for each ten degrees.
    capacity = np.exp(0.065 * (temperature.clip(max=30) - 25 - LAPSE * kilometres))
    slope = (kilometres - upwind(kilometres)) / _STRIDE
    lift = lift + physics.slope_lift * slope.clip(0) + physics.lee_sink * slope.clip(max=0)
    rate = 1 - np.exp(-physics.rain_rate * np.exp(3 * np.tanh(lift / 3)))
    supply = 0.4 * (1 - land) + physics.ground_vapour * land
    vapour, rain = capacity * (1 - land), rate
    for step in range(_STEPS):
        vapour = upwind(vapour)
        if step % 4 == 2:
            vapour += physics.mixing * (capacity * blurred(vapour / capacity, 0.08) - vapour)
        vapour += supply * (capacity - vapour)
        wrung = (vapour - capacity).clip(0)
        rain = rate * (vapour - wrung)
        vapour -= wrung + rain * (1 - land + physics.soaking * land)
        rain += wrung
    rainfall: Field = physics.rain_scale * rain.clip(0)
    return rainfall
