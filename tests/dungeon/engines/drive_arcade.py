"""Plays the arcade starter game in the current folder. It runs in arcade's own environment.

Reads the moves from the standard input, and prints where the player is after each.
"""

import json
import runpy
import sys


def main():
    import arcade

    motions = {
        name: getattr(arcade.key, f"MOTION_{name.upper()}")
        for name in ("Up", "Down", "Left", "Right")
    }

    game = runpy.run_path("game.py")["Game"]()
    game.dispatch_events()
    game._enable_event_queue = False
    game.on_draw()
    arcade.get_image().save("first.png")
    places = []
    for move in json.load(sys.stdin):
        if move == "Space":
            game.dispatch_event("on_key_press", arcade.key.SPACE, 0)
        else:
            game.dispatch_event("on_text_motion", motions[move.removeprefix("Arrow")])
        places.append([game.number - 1, *game.cell])
    plain = {
        path: len(arcade.load_tilemap(path).sprite_lists["Collision"]) for path in sys.argv[1:]
    }
    print(json.dumps({"places": places, "won": game.won, "walls": list(plain.values())}))


if __name__ == "__main__":
    main()
