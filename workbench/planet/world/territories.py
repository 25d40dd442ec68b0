"""Sharing land out in parts of equal value, each in few pieces.

Whole landmasses are dealt out first, and only what does not come out even is cut. A cut leaves
both of its sides in one piece. A small island goes with the nearest tile of a large landmass.
"""

import heapq
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from workbench.core.progress import part
from workbench.grid.cells import Mask
from workbench.planet.geometry.icosahedron import Floats, unit
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.patches import TilePatch, beside, pieces_of
from workbench.planet.geometry.sphere import Sphere
from workbench.planet.world.noise import Noise

_ISLAND, _SLIVER, _SLACK = 0.06, 0.012, 0.006
"""Parts of a share: what is too small to deal out, too small to cut off, and near enough."""
_FOOTHOLD, _WHOLE_SLACK, _NEARLY_EVEN = 0.4, 0.1, 0.8
_MOST_TRIES, _TILES_IN_ALL_TRIES = 8, 100_000
_MORE_TRIES = 24
"""The further tries at a cut that is even, and leaves every start on its own side."""
_MOST_SHORE_TILES = 4000


@dataclass(frozen=True)
class _Claim:
    """What one player gets of one landmass."""

    player: int
    value: float
    anchor: Floats
    """The direction toward which the share should lie."""
    start: int | None = None
    """A tile that it should hold."""


def share_out(
    sphere: Sphere, values: Floats, land: Mask, players: int, seed: int, starts: Mapping[int, int]
) -> Ints:
    """A player from 1 for each tile of `land`, and 0 elsewhere. `starts` has tiles by player."""
    owners = np.zeros(len(sphere), np.int16)
    tiles = np.flatnonzero(land)
    if len(tiles) <= players:
        owners[tiles] = 1 + np.arange(len(tiles))
        return _with_starts_at_home(owners, land, starts)
    landmasses, share = pieces_of(sphere, land), values[tiles].sum() / players
    hosts = _hosts(sphere, landmasses, values, _ISLAND * share, list(starts.values()))
    weights = np.bincount(hosts[tiles], values[tiles], len(sphere)).astype(float)
    large = tiles[hosts[tiles] == tiles]
    members = [large[landmasses[large] == each] for each in np.unique(landmasses[large])]
    cutter = _Cutter(sphere, weights, _SLACK * share, seed)
    deal = _dealt(sphere, members, weights, players, starts)
    for done, (region, claims) in enumerate(zip(members, deal, strict=True)):
        with part(done / len(deal), (done + 1) / len(deal)):
            cutter.divide(region, claims, owners)
    owners[tiles] = owners[hosts[tiles]]
    return _with_starts_at_home(owners, land, starts)


def whole_shares(
    sphere: Sphere, values: Floats, land: Mask, seed: int, homes: Mapping[int, int]
) -> Ints:
    """Give each player one piece round the tile in `homes`, all worth what the least can be.

    Each landmass is cut evenly between those who live on it, and each part is trimmed from afar.
    """
    outwards, landmasses = dict[int, Ints](), pieces_of(sphere, land)
    lands = np.unique(landmasses[list(homes.values())]).tolist()
    for done, landmass in enumerate(lands):
        tiles = np.flatnonzero(landmasses == landmass)
        residents = {who: home for who, home in homes.items() if landmasses[home] == landmass}
        with part(done / len(lands), (done + 1) / len(lands)):
            outwards |= _pieces_round_homes(sphere, values, tiles, residents, seed)
    share = min((values[tiles].sum() for tiles in outwards.values()), default=0)
    owners = np.zeros(len(sphere), np.int16)
    for player, tiles in outwards.items():
        off = np.abs(values[tiles].cumsum() - share)
        owners[tiles[: len(tiles) - off[::-1].argmin()]] = player
    return owners


def _pieces_round_homes(
    sphere: Sphere, values: Floats, tiles: Ints, homes: Mapping[int, int], seed: int
) -> dict[int, Ints]:
    """Cut one landmass, and give what each home can reach of its part, the nearest first.

    An even cut may strand a home in a corner of its part, so a poor one is made again.
    """
    claims = [_Claim(who, 1, sphere.centers[home], home) for who, home in homes.items()]
    even = values[tiles].sum() / len(homes)
    cutter, cuts = _Cutter(sphere, values, _WHOLE_SLACK * even, seed), []
    for done in range(_MOST_TRIES):
        parts = np.zeros(len(sphere), np.int16)
        with part(1 - 0.5**done, 1 - 0.5 ** (done + 1)):
            cutter.divide(tiles, claims, parts)
        parts[list(homes.values())] = list(homes)
        reached = {who: _outwards(sphere, home, parts == who) for who, home in homes.items()}
        cuts.append((min(values[each].sum() for each in reached.values()), reached))
        if cuts[-1][0] >= _NEARLY_EVEN * even:
            break
    return max(cuts, key=lambda cut: cut[0])[1]


def _outwards(sphere: Sphere, home: int, allowed: Mask) -> Ints:
    """The allowed tiles that can be reached from `home`, the nearest first."""
    centers, waves = sphere.centers, sphere.waves(home, allowed)
    return np.concatenate([wave[np.argsort(-centers[wave] @ centers[home])] for wave in waves])


def _with_starts_at_home(owners: Ints, land: Mask, starts: Mapping[int, int]) -> Ints:
    """Give a start its own tile where no even cut could."""
    for player, tile in starts.items():
        owners[tile] = player if land[tile] else 0
    return owners


def _hosts(
    sphere: Sphere, landmasses: Ints, values: Floats, least: float, starts: list[int]
) -> Ints:
    """Find the tile that each goes with: itself, unless on a small island with no start."""
    hosts, land = np.arange(len(sphere)), landmasses >= 0
    worths = np.bincount(landmasses[land], values[land])
    is_large = (worths >= min(least, worths.max()))[landmasses]
    is_large = land & (is_large | np.isin(landmasses, landmasses[starts]))
    shore = np.flatnonzero(is_large & beside(sphere, ~land))
    small = np.flatnonzero(land & ~is_large)
    if len(small):
        shore = shore[:: 1 + len(shore) // _MOST_SHORE_TILES]
        _, first, island = np.unique(landmasses[small], return_index=True, return_inverse=True)
        coast = sphere.centers[shore]
        nearest = [(coast @ sphere.centers[tile]).argmax() for tile in small[first]]
        hosts[small] = shore[nearest][island]
    return hosts


def _dealt(
    sphere: Sphere, members: list[Ints], weights: Floats, players: int, starts: Mapping[int, int]
) -> list[list[_Claim]]:
    """The claims on each landmass. Everyone has a home, and makes up the rest from nearby."""
    left = np.array([weights[tiles].sum() for tiles in members])
    middles = np.array([unit(sphere.centers[tiles].sum(axis=0) + 1e-9) for tiles in members])
    share, homes = left.sum() / players, np.full(players, -1)
    for index, tiles in enumerate(members):
        homes[[player - 1 for player, tile in starts.items() if tile in tiles]] = index
    for player in np.flatnonzero(homes < 0).tolist():
        residents = np.bincount(homes[homes >= 0], minlength=len(left))
        homes[player] = (left - share * residents).argmax()
    anchors, amounts = middles[homes], np.zeros((players, len(left)))
    for player, tile in starts.items():
        anchors[player - 1] = sphere.centers[tile]
    for resident, home in enumerate(homes.tolist()):
        # Where a home is crowded, as few as possible go short, and each keeps a foothold.
        foothold = min(_FOOTHOLD * share, left[home] / (homes == home).sum())
        spare = left[home] - amounts[:, home].sum()
        amounts[resident, home] = min(
            share, spare - foothold * (homes[resident + 1 :] == home).sum()
        )
    for pair in np.argsort(-(anchors @ middles.T), axis=None, kind="stable"):
        taker, index = divmod(int(pair), len(left))
        wanted, spare = share - amounts[taker].sum(), left[index] - amounts[:, index].sum()
        amounts[taker, index] += max(min(wanted, spare), 0)
    is_claimed = (amounts > _SLIVER * share) | (amounts == amounts.max(axis=0))
    is_claimed[np.arange(players), homes] = True
    return [
        [
            _Claim(player + 1, amounts[player, index], anchors[player], starts.get(player + 1))
            for player in np.flatnonzero(is_claimed[:, index]).tolist()
        ]
        for index in range(len(left))
    ]


class _Cutter:
    def __init__(self, sphere: Sphere, weights: Floats, slack: float, seed: int) -> None:
        self._sphere, self._weights, self._slack = sphere, weights, slack
        self._dice, self._noise = np.random.default_rng(seed), Noise(seed)

    def divide(self, tiles: Ints, claims: list[_Claim], owners: Ints) -> None:
        """Cut `tiles` in two, and each side again, until every claim has its own."""
        if len(claims) == 1 or len(tiles) < 2:
            owners[tiles] = claims[0].player
            return
        patch, places = TilePatch(self._sphere, tiles), self._wobbled(self._sphere.centers[tiles])
        tries = min(max(_TILES_IN_ALL_TRIES // len(tiles), 2), _MOST_TRIES)
        cuts = [
            cut for _ in range(tries) for cut in self._cuts(patch, places, claims, len(claims) // 2)
        ]
        for _ in range(_MORE_TRIES):
            if not any(min(cut[0] for cut in cuts)[:2]):
                break
            cuts += self._cuts(patch, places, claims, int(self._dice.integers(1, len(claims))))
        _, side, (near, far) = min(cuts, key=lambda cut: cut[0])
        for half, (wanted, group) in enumerate(((side, near), (~side, far))):
            with part(half / 2, half / 2 + 0.5):
                self.divide(tiles[wanted], group, owners)

    def _cuts(
        self, patch: TilePatch, places: Floats, claims: list[_Claim], split: int
    ) -> list[tuple[tuple[float, ...], Mask, tuple[list[_Claim], list[_Claim]]]]:
        """Make a straight cut across a random axis, and one mended: their flaws, sides, claims."""
        axis, weights = self._dice.normal(size=3), self._weights[patch.tiles]
        claims = sorted(claims, key=lambda claim: claim.anchor @ axis)
        near, far = claims[:split], claims[split:]
        wanted = weights.sum() * sum(c.value for c in near) / sum(c.value for c in claims)
        leaning = places @ axis
        order = np.argsort(leaning, kind="stable")
        straight = np.zeros(len(order), bool)
        straight[order[: 1 + np.abs(weights[order[:-1]].cumsum() - wanted).argmin()]] = True
        mended = _in_two_pieces(patch, straight)
        _shift_border(patch, mended, leaning, weights, wanted)

        def flaws(side: Mask) -> tuple[float, ...]:
            error = max(abs(weights[side].sum() - wanted), self._slack)
            sides = ((near, patch.tiles[~side]), (far, patch.tiles[side]))
            strays = sum(claim.start in others for group, others in sides for claim in group)
            pieces = len(np.unique(patch.pieces(side)))
            is_uneven = error > max(self._slack, weights.mean())
            return is_uneven, strays, error, pieces, patch.crossings(side).shape[1]

        return [(flaws(side), side, (near, far)) for side in (straight, mended)]

    def _wobbled(self, centers: Floats) -> Floats:
        """Borders that are straight between the moved centres wander between the real ones."""
        smooth, points = self._noise.smooth, centers.T.astype(np.float32)
        shifts = [0.1 * smooth(points * 4 + k) + 0.03 * smooth(points * 13 + k) for k in (0, 9, 18)]
        moved: Floats = centers + np.stack(shifts, axis=1)
        return moved


def _in_two_pieces(patch: TilePatch, side: Mask) -> Mask:
    """Mend a cut, so that each side keeps its largest piece and gives the others away."""
    for _ in range(2):
        pieces = patch.pieces(side)
        side = pieces != np.bincount(pieces[side]).argmax()
    return side


def _shift_border(
    patch: TilePatch, side: Mask, leaning: Floats, weights: Floats, wanted: float
) -> None:
    """Hand tiles across the border until `side` is worth `wanted`, and break neither side."""
    excess = float(weights[side].sum() - wanted)
    giver = excess > 0
    sign = -1 if giver else 1
    border = np.unique(patch.crossings(side)).tolist()
    queue, excess = sorted((sign * leaning[tile], tile) for tile in border), abs(excess)
    while queue and excess > 0:
        tile = heapq.heappop(queue)[1]
        if side[tile] != giver or weights[tile] > 2 * excess:
            continue
        around = patch.neighbors[tile].tolist()
        own = [other >= 0 and side[other] == giver for other in around]
        # A tile can go if its side's neighbours form one arc round it.
        if sum(own[k] and not own[k - 1] for k in range(6)) == 1:
            side[tile], excess = not giver, excess - weights[tile]
            for other, is_own in zip(around, own, strict=True):
                if is_own:
                    heapq.heappush(queue, (sign * leaning[other], other))
