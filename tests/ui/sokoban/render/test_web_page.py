"""The exported page, played in Chromium."""

import random
from dataclasses import replace

import pytest

import workbench
from tests.sokoban import oracle
from workbench.sokoban import Board, Collection, Intent, Level, Position, lurd
from workbench.sokoban.kind import example
from workbench.sokoban.play.game import Play
from workbench_ui.sokoban.render.skins import SKINS

PACK = example()
HALL = Collection((Level(Board.parse("#########|#       #|#@   $ .#|#       #|#########")),))
KEYS = {"l": "ArrowLeft", "u": "ArrowUp", "r": "ArrowRight", "d": "ArrowDown"}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
TRACE = """cases => cases.map(([rows, moves]) => {
  const game = new Game(new Board(rows));
  const { width } = game.board;
  const cell = (square) => [square % width - 1, Math.floor(square / width) - 1];
  const cells = (squares) => [...squares].map(cell).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...moves].map((move) => {
    if (move === "<") game.goTo(game.index - 1);
    else if (!game.isSolved) game.move(move);
    return [game.saved, cell(game.player), cells(game.boxes), cells(game.deadBoxes), game.isSolved];
  });
})"""


@pytest.fixture
def publish(qapp, browser, tmp_path, request):
    """Opens a pack's page. It may fetch nothing but itself, and may report no error."""
    path, faults = tmp_path / "pack.html", []

    def open_page(pack, context=None, **options):
        workbench.save(pack, path, **options)
        tabs = browser.new_context(offline=True, reduced_motion="reduce", **(context or {}))
        request.addfinalizer(tabs.close)
        page = tabs.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    assert faults == []


def press(page, moves):
    for letter in moves:
        page.keyboard.press(KEYS[letter.lower()])


def test_every_level_is_won_by_keys_and_progress_outlasts_the_page(publish):
    page = publish(PACK, {"viewport": {"width": 400, "height": 400}})
    assert not page.is_visible("#watch")
    assert PACK.levels[0].solving_moves[0] not in page.content()
    for number, level in enumerate(PACK.levels, 1):
        assert page.inner_text("#title") == f"{number}. {level.title}"
        press(page, moves := level.solving_moves[0])
        assert page.inner_text("#message").startswith(f"Solved in {len(moves)} moves")
        page.keyboard.press("Enter")
    for key in ("PageUp", "z", "z", "z", "y"):
        page.keyboard.press(key)
    page.reload()
    assert page.text_content("#solved") == f"{len(PACK.levels)} of {len(PACK.levels)} solved"
    moves = PACK.levels[-2].solving_moves[0]
    assert page.evaluate("game.saved") == f"{moves[:-2]}*{moves[-2:]}"


def test_a_level_is_won_by_touch_on_a_phone(publish):
    page, level = publish(PACK, PHONE), PACK.levels[3]
    page.tap("#show-levels")
    page.tap(f"text={level.title}")
    box, touch = page.locator("#board").bounding_box(), page.context.new_cdp_session(page)
    side = box["width"] / level.board.width
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert side > 35

    def swipe(dx, dy):
        for kind, at in (("touchStart", [0]), ("touchMove", [60]), ("touchEnd", [])):
            points = [{"x": 195 + dx * far, "y": 390 + dy * far} for far in at]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    for step in Play(level.board).perform(level.solving_moves[0]):
        if step.box is not None:
            x, y = step.before.player
            page.touchscreen.tap(box["x"] + (x + 0.5) * side, box["y"] + (y + 0.5) * side)
            swipe(*lurd.STEPS[step.letter.lower()])
    assert page.inner_text("#message").startswith("Solved in")


def test_undo_takes_back_a_restart_and_a_line_that_is_left_stays(publish):
    page = publish(HALL)
    press(page, "urrd")
    page.click("#restart")
    press(page, "d")
    for expected in ("*d", "urrd*", "urr*d"):
        page.click("#undo")
        assert page.evaluate("game.saved") == expected
    press(page, "r")
    page.reload()
    assert page.locator("#lines option").all_inner_texts()[1:] == [
        "Branch at move 4: 4 moves, 0 pushes",
        "Branch at move 1: 1 move, 0 pushes",
    ]
    page.select_option("#lines", index=1)
    assert page.evaluate("game.saved") == "urrd*"


def test_progress_that_release_2_stored_opens_whole_and_no_branch_is_ever_dropped(publish):
    page, rows = publish(HALL), "|".join(HALL.levels[0].board.rows)
    lines = ["ud" * count + "r" for count in range(1, 51)]
    stored = {f"game {rows}": "rr*r", f"lines {rows}": " ".join(lines), f"best {rows}": "6 2"}
    page.evaluate(
        "all => all.forEach(([k, v]) => localStorage.setItem(`sokoban ${k}`, v))", [*stored.items()]
    )
    page.reload()
    assert page.evaluate("game.saved") == "rr*r"
    assert (page.inner_text("#best"), page.text_content("#solved")) == (
        "Best: 6 / 2",
        "1 of 1 solved",
    )
    press(page, "u")
    assert page.evaluate("progress.otherLines(level, game)") == ["rrr", *lines]


def test_each_level_has_a_link_and_the_page_speaks_the_chosen_language(publish):
    page = publish(PACK, language="ko")
    page.keyboard.press("PageDown")
    assert page.url.endswith("#2")
    page.goto(page.url.replace("#2", "#5"))
    page.wait_for_selector(f"h2:text('5. {PACK.levels[4].title}')")
    other = page.context.new_page()
    other.goto(page.url.replace("#5", "#7"))
    assert other.inner_text("#title").startswith("7. ")
    words = page.evaluate("[document.documentElement.lang, Object.values(pack.words).flat()]")
    assert words[0] == "ko"
    assert [each for each in words[1] if each.isascii()] == []
    assert not page.inner_text("#restart").isascii()


def test_a_page_records_nothing_unless_asked_and_gives_no_intent_away(publish):
    level = replace(HALL.levels[0], notes="Mind.").with_intents([Intent("passes", (6, 2))])
    page = publish(Collection((level,)))
    press(page, "rr")
    assert not page.is_visible("#playtest")
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "attempts" in key]
    assert (page.inner_text("#notes"), "passes 6,2" in page.content()) == ("Mind.", False)


def test_publishing_for_testers_records_attempts(user, tmp_path):
    user.open_state("sokoban", HALL)
    with user.answering(tmp_path / "hall.html", "Export"):
        user.run("sokoban.publish_for_testers")
    assert user.window.exporter.last(user.document).options["playtest"] is True


def test_a_tester_s_attempts_are_played_saved_and_read_back_in_the_window(publish, user, tmp_path):
    pack = Collection((*HALL.levels, PACK.levels[0]))
    page = publish(pack, playtest=True)
    assert "are recorded" in page.inner_text("#playtest")
    page.locator("#tester").press_sequentially("<b>Wads</b>")
    page.click("#title")
    press(page, "urrrrd")
    page.click("#restart")
    page.click("#undo")
    page.click("#restart")
    press(page, "drrrru")
    for _ in range(6):
        page.keyboard.press("z")
    page.reload()
    press(page, "rrrrr")
    for key in ("z", "y", "Enter"):
        page.keyboard.press(key)
    press(page, PACK.levels[0].solving_moves[0][:2])
    with page.expect_download() as download:
        page.click("#save-attempts")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert page.inner_text("#message") == "Saved 3 attempts."

    user.open_state("sokoban", pack)
    with user.answering(path):
        user.run("sokoban.import_attempts")
    testers = user.editor.analysis.playtest_page
    user.wait_until(lambda: testers.list.count())
    lost, won, taken_back = (testers.list.item(row).text() for row in range(3))
    assert lost.startswith("Lost after 0:")
    assert won.endswith("5 moves, 2 pushes\n<b>Wads</b>")
    assert taken_back == "Took back a deadlock at move 6"
    assert testers.summary.text().startswith("Testers who won: 1 of 1")
    assert user.editor.testers.endings.lost == {(5, 3): 1, (5, 1): 1}
    user.click_row(testers.list, 1)
    user.press("Return")
    assert user.editor.playing.play.line == "rrrRR"
    user.run("sokoban.pack_table")
    model = user.editor.analysis.table.model
    user.wait_until(lambda: model.rows)
    assert [row.failure for row in model.rows] == [0, 100]
    user.editor.analysis.table.hide()

    path.write_bytes(path.read_bytes().replace(b"urrrrD", b"<img src=x>"))
    with user.answering(path, "OK") as asked:
        user.run("sokoban.import_attempts")
    assert "attempts[0].moves" in str(asked)


def test_one_level_in_two_tabs_loses_neither_game(publish):
    def another_tab():
        page = context.new_page()
        page.goto(url)
        return page

    def wait_for_game(page, saved):
        page.wait_for_selector(f"#lines option[value={saved}]", state="attached")

    first = publish(HALL)
    context, url = first.context, first.url
    second = another_tab()
    for page, other, moves in ((first, second, "ur"), (second, first, "dr")):
        press(page, moves)
        wait_for_game(other, moves)
    first.reload()
    press(first, "r")
    assert first.evaluate("game.saved") == "urr*"
    wait_for_game(second, "urr")
    third = another_tab()
    assert third.evaluate("[game.line, ...progress.otherLines(level, game)]") == ["urr", "dr"]


def test_a_wide_level_on_a_phone_has_squares_for_a_finger_and_zooms(publish):
    rows = ["#" * 38, "#@" + " " * 35 + "#", "# $" + " " * 33 + ".#", "#" * 38]
    page = publish(Collection((Level(Board.parse(rows)),)), PHONE)
    touch = page.context.new_cdp_session(page)

    def gesture(*moments):
        for kind, xs in zip(("touchStart", "touchMove", "touchEnd"), (*moments, ()), strict=True):
            points = [{"x": x, "y": 390, "id": number} for number, x in enumerate(xs)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def board():
        box = page.locator("#board").bounding_box()
        return box["x"], round(box["width"] / 38)

    page.evaluate("addEventListener('touchmove', (e) => (window.isFling = !e.defaultPrevented))")
    gesture([100], [200])
    assert page.evaluate("[game.saved, window.isFling]") == ["r*", False]
    press(page, "r" * 20)
    left, side = board()
    assert side == 32
    assert 0 < left + 22.5 * side < 390
    gesture([150, 250], [100, 300])
    assert board()[1] == pytest.approx(64, abs=1)
    assert page.inner_text("#counts") == "21 moves, 0 pushes"
    page.tap("#zoom")
    assert board()[1] == 9


def test_the_page_s_rules_agree_with_the_library_s_on_random_moves(publish):
    rng = random.Random(7)
    boards = [oracle.random_board(seed, boxes=1 + seed % 4) for seed in range(120)]
    boards += [level.board for level in PACK.levels]
    boards += map(Board.parse, ("  ##|@$ .| #", "#####|#@* #|#####", "#@$.#$#.#"))
    cases = [("|".join(board.rows), "".join(rng.choices("lurd<", k=60))) for board in boards]
    seen = set()
    traces = publish(PACK).evaluate(TRACE, cases)
    for board, (_, moves), trace in zip(boards, cases, traces, strict=True):
        play = Play(board)
        for move, theirs in zip(moves, trace, strict=True):
            play.undo() if move == "<" else play.perform(move)
            now: Position = play.position
            cells = [sorted(map(list, each)) for each in (now.boxes, now.dead_boxes)]
            assert theirs == [play.saved, list(now.player), *cells, now.is_solved], (board, moves)
            seen.add((bool(now.dead_boxes), now.is_solved))
    assert len(seen) == 3


def test_text_stays_text_and_marks_copying_and_watching_work(publish):
    nasty = "</script><img src=x onerror=alert(1)><!-- $title & \u2028"
    board = Board.parse("######|#    #|#@$ .#|######")
    level = Level(board, nasty, nasty + "a", nasty + "n", (workbench.sokoban.Solution("RR"),))
    pack = Collection((level, Level(Board.parse("###|#@#|###"))), nasty, notes=nasty)
    context = {"permissions": ["clipboard-read", "clipboard-write"]}
    page = publish(pack, context, solutions=True, skin="ink")
    shown = [page.text_content(each) for each in ("#pack-title", "#author", "#notes", ".name")]
    assert shown == [nasty, nasty + "a", nasty + "n", nasty]
    assert page.locator("img").count() == page.locator("li").count() == 1
    press(page, "urrdl")
    assert page.inner_text("#message").startswith("Deadlock")
    page.click("#copy")
    page.wait_for_selector("text=Copied 5 moves")
    assert page.evaluate("navigator.clipboard.readText()") == "urrdL"
    page.click("#watch")
    page.wait_for_selector("text=2 moves, 2 pushes")
    page.click("#watch")
    assert page.inner_text("#counts") == "5 moves, 1 push"
    assert page.inner_text("#solved") == "0 of 1 solved"


@pytest.mark.parametrize("skin", SKINS)
def test_a_pack_of_155_levels_is_small(qapp, tmp_path, skin):
    pack = replace(PACK, levels=(PACK.levels * 10)[:155])
    workbench.save(pack, tmp_path / "pack.html", solutions=True, skin=skin)
    assert (tmp_path / "pack.html").stat().st_size < 300_000
