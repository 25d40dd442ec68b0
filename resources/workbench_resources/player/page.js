// The page: the list of levels, the buttons, the keys and the pointer.

const STEP_MS = 90;
const WALK_MS = 45;
const WATCH_MS = 150;
const SWIPE_PIXELS = 24;
const DIRECTIONS = {
  ArrowLeft: "l", ArrowUp: "u", ArrowRight: "r", ArrowDown: "d",
  KeyA: "l", KeyW: "u", KeyD: "r", KeyS: "d",
};
const BUTTON_KEYS = {
  z: "undo", u: "undo", backspace: "undo", y: "redo", r: "restart", home: "restart",
  pageup: "previous", pagedown: "next", enter: "go-on",
};

const element = (id) => document.getElementById(id);
const pack = JSON.parse(element("pack").textContent);

// A phrase in the page's language. Of a singular and a plural, `count` chooses.
function phrase(name, values = {}) {
  const forms = [pack.words[name]].flat();
  return forms.at(values.count === 1 ? 0 : -1).replace(/{(\w+)}/g, (_, key) => values[key]);
}

const countOf = (name, count) => phrase(name, { count });
const lengths = (moves, pushes) => `${countOf("moves", moves)}, ${countOf("pushes", pushes)}`;
const nameOf = (level) => level.title ?? phrase("level", level);
const linkedIndex = () => pack.levels.findIndex((each) => `#${each.number}` === location.hash);

const progress = new Progress();
const playtest = pack.playtest ? new Playtest(progress, pack.levels) : null;
const picture = new Picture(element("board"), element("atlas"), pack.tiles);
const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
const hasTouch = matchMedia("(pointer: coarse)").matches;

let level; // The one on show.
let game; // The player's own.
let watched = null; // The game of a stored solution, while that is on show.
let timesWatched = 0;
let waiting = ""; // The rest of a walk that was clicked.
let walks = []; // Where each clicked walk began and ended in the game, so that Undo takes it whole.
let beforeRestarts = []; // The game and its walks as they were at each restart, for Undo.
let timer = 0;
let steppedAt = -Infinity;

function showLevel(index) {
  if (!pack.levels[index]) return;
  settle();
  level = pack.levels[index];
  game = new Game(new Board(level.rows), progress.gameOf(level));
  timesWatched = 0;
  walks = [];
  beforeRestarts = [];
  progress.write(`level ${pack.title}`, String(level.number));
  linkTo(level);
  playtest?.resume();
  element("title").textContent = level.title ? `${level.number}. ${level.title}` : nameOf(level);
  element("author").textContent = level.author ?? pack.author;
  element("notes").textContent = level.notes ?? "";
  element("previous").disabled = index === 0;
  element("next").disabled = index === pack.levels.length - 1;
  element("watch").hidden = !level.solutions;
  document.body.classList.remove("listing");
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  level.button.setAttribute("aria-current", "true");
  level.button.scrollIntoView({ block: "nearest" });
  picture.begin(game.board, hasTouch);
  layBoard();
  refresh();
}

function linkTo({ number }) {
  try {
    history.replaceState(null, "", `#${number}`);
  } catch {
    // A page inside another may have no address of its own.
  }
}

function layBoard() {
  picture.lay();
  element("zoom").hidden = picture.fitting >= FINGER_SQUARE;
}

function toggleZoom() {
  picture.wanted = picture.wanted > picture.fitting ? 0 : FINGER_SQUARE;
  layBoard();
  draw();
}

function refresh() {
  const shown = watched ?? game;
  const best = progress.bestOf(level);
  element("counts").textContent = lengths(shown.index, shown.pushes);
  element("best").textContent = best ? phrase("best", { score: best.join(" / ") }) : "";
  for (const id of ["restart", "copy"]) element(id).disabled = !shown.index;
  element("undo").disabled = !shown.index && (Boolean(watched) || !beforeRestarts.length);
  element("redo").disabled = shown.index === shown.line.length;
  element("watch").lastChild.textContent = phrase(watched ? "myGame" : "solution");
  element("go-on").hidden = Boolean(watched) || !game.isSolved || element("next").disabled;
  listLines();
  say(...news());
  draw();
}

function listLines() {
  const lines = progress.otherLines(level, game);
  const option = (line) => {
    const score = lengths(line.length, line.replace(/[lurd]/g, "").length);
    return new Option(phrase("branch", { move: sharedMoves(line, game.line) + 1, score }), line);
  };
  element("lines").replaceChildren(new Option(phrase("otherGames"), ""), ...lines.map(option));
  element("lines").hidden = !lines.length;
}

function takeUp(saved, itsWalks = []) {
  settle();
  // Another tab may have stored its own game since, and this one must stay too.
  progress.keepGame(level, game);
  game = new Game(game.board, saved);
  walks = itsWalks;
  travel((index) => index);
}

function restart() {
  halt();
  if (!watched) {
    beforeRestarts.push([game.saved, walks]);
    playtest?.end(level);
  }
  travel(() => 0);
}

function news() {
  if (watched) return [phrase("watching", { moves: countOf("moves", watched.line.length) })];
  if (game.isSolved) return [phrase("won", { score: lengths(game.index, game.pushes) }), "good"];
  if (game.deadBoxes.size) return [phrase("deadlock"), "bad"];
  if (progress.unstored.size) return [phrase("unstored")];
  if (game.index) return [""];
  return [phrase(hasTouch ? "howToTouch" : "howToPress")];
}

function say(text, mood = "") {
  Object.assign(element("message"), { textContent: text, className: mood });
}

function draw() {
  const behind = isCalm ? 0 : Math.max(1 - (performance.now() - steppedAt) / STEP_MS, 0);
  picture.draw(watched ?? game, behind);
  if (behind) requestAnimationFrame(draw);
}

function step(letter) {
  if (game.isSolved || !game.move(letter)) return;
  steppedAt = performance.now();
  keep();
  refresh();
}

function keep() {
  progress.keepGame(level, game);
  if (watched) return;
  playtest?.note(level, game);
  if (game.isSolved) {
    progress.keepWin(level, game);
    showSolved();
  }
}

function walkOn() {
  const letter = waiting[0];
  waiting = waiting.slice(1);
  step(letter);
  if (waiting) timer = setTimeout(walkOn, WALK_MS);
}

// Ends at once whatever is moving by itself.
function halt() {
  clearTimeout(timer);
  for (const letter of waiting) step(letter);
  waiting = "";
  steppedAt = -Infinity;
}

function settle() {
  halt();
  watched = null;
}

function play(moves) {
  if (watched) return;
  halt();
  if (!moves) return;
  walks = walks.filter(({ end }) => end <= game.index);
  if (moves.length > 1) walks.push({ start: game.index, end: game.index + moves.length });
  waiting = moves;
  walkOn();
}

function travel(destination) {
  halt();
  const shown = watched ?? game;
  shown.goTo(destination(shown.index));
  keep();
  refresh();
}

function watchOn() {
  watched.goTo(watched.index + 1);
  steppedAt = performance.now();
  refresh();
  if (watched.index < watched.line.length) timer = setTimeout(watchOn, WATCH_MS);
}

// Each time, the next of the level's solutions.
function toggleWatching() {
  const wasWatching = watched;
  settle();
  if (!wasWatching) {
    watched = new Game(game.board, level.solutions[timesWatched++ % level.solutions.length]);
    timer = setTimeout(watchOn, 3 * WATCH_MS);
  }
  refresh();
}

async function copyMoves() {
  const moves = (watched ?? game).done;
  try {
    await navigator.clipboard.writeText(moves);
    say(phrase("copied", { moves: countOf("moves", moves.length) }));
  } catch {
    // A page that is served without HTTPS has no clipboard.
    prompt(phrase("copyHint"), moves);
  }
}

// A box beside the player is pushed, and any free square is walked to.
function goTowards(square) {
  halt();
  const beside = Object.keys(game.board.steps).find(
    (letter) => game.player + game.board.steps[letter] === square,
  );
  play(beside ?? game.walkTo(square) ?? "");
}

function showSolved() {
  let solved = 0;
  for (const each of pack.levels) {
    const isSolved = progress.bestOf(each) !== null;
    each.button.lastChild.textContent = isSolved ? "✓" : "";
    solved += isSolved;
  }
  Object.assign(element("progress"), { max: pack.levels.length, value: solved });
  element("solved").textContent = phrase("solved", { solved, total: pack.levels.length });
}

function listLevels() {
  const span = (className, textContent) =>
    Object.assign(document.createElement("span"), { className, textContent });
  element("pack-title").textContent = pack.title;
  element("pack-author").textContent = pack.author;
  element("pack-notes").hidden = !pack.notes;
  element("pack-notes").lastChild.textContent = pack.notes;
  pack.levels.forEach((each, index) => {
    each.button = document.createElement("button");
    each.button.append(span("faint", each.number), span("name", nameOf(each)), span("mark", ""));
    each.button.onclick = () => showLevel(index);
    element("levels").appendChild(document.createElement("li")).append(each.button);
  });
  showSolved();
}

function listenToButtons() {
  const turnBy = (by) => () => showLevel(pack.levels.indexOf(level) + by);
  const toggleList = () => {
    document.body.classList.toggle("listing");
    level.button.scrollIntoView({ block: "nearest" });
  };
  const walkAt = (edge, index) => (watched ? null : walks.find((walk) => walk[edge] === index));
  const actions = {
    previous: turnBy(-1),
    next: turnBy(1),
    "go-on": turnBy(1),
    restart,
    undo: () => {
      if (!watched && !game.index && beforeRestarts.length) takeUp(...beforeRestarts.pop());
      else travel((index) => walkAt("end", index)?.start ?? index - 1);
    },
    redo: () => travel((index) => walkAt("start", index)?.end ?? index + 1),
    copy: copyMoves,
    watch: toggleWatching,
    "show-levels": toggleList,
    shade: toggleList,
    zoom: toggleZoom,
    "save-attempts": () => say(countOf("saved", playtest.save(pack.title, element("tester").value))),
  };
  for (const [id, action] of Object.entries(actions)) element(id).onclick = action;
  element("playtest").hidden = !playtest;
  element("tester").value = progress.read("tester name");
  element("tester").oninput = ({ target }) => progress.write("tester name", target.value);
  element("lines").onchange = ({ target }) => {
    target.blur();
    if (target.value) takeUp(`${target.value}*`);
  };
}

function onKey(event) {
  const key = event.key.toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey;
  const direction = DIRECTIONS[event.key] ?? DIRECTIONS[event.code];
  const button = element(key === "z" && event.shiftKey ? "redo" : BUTTON_KEYS[key]);
  if (event.altKey || (isCommand && key !== "z" && key !== "y")) return;
  if (event.target.matches("select, input")) return;
  if (key === "enter" && event.target.matches("button, summary")) return;
  if (direction && !isCommand) {
    // So that Enter goes on to the next level, and does not press the last button again.
    document.activeElement.blur();
    play(direction);
  } else if (button && !button.hidden) {
    button.click();
  } else {
    return;
  }
  event.preventDefault();
}

// One finger or the mouse taps and swipes. Two fingers zoom and scroll.
function listenToPointer() {
  const stage = element("stage");
  const fingers = new Map();
  let press = null;
  const spread = () => {
    const [a, b] = fingers.values();
    const { left, top } = stage.getBoundingClientRect();
    const middle = [(a.clientX + b.clientX) / 2 - left, (a.clientY + b.clientY) / 2 - top];
    return { middle, apart: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1 };
  };
  stage.onpointerdown = (event) => {
    element("tester").blur();
    press = event.isPrimary && event.button === 0 ? event : null;
    fingers.set(event.pointerId, event);
    stage.setPointerCapture(event.pointerId);
  };
  stage.onpointermove = (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = fingers.size === 2 && spread();
    fingers.set(event.pointerId, event);
    if (before) picture.pinch(spread().apart / before.apart, before.middle, spread().middle);
  };
  stage.onpointercancel = (event) => fingers.delete(event.pointerId);
  stage.onpointerup = (event) => {
    if (fingers.size === 2) {
      layBoard();
      picture.draw(watched ?? game, 0, false);
    }
    fingers.delete(event.pointerId);
    if (!press) return;
    const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
    press = null;
    if (Math.hypot(dx, dy) < SWIPE_PIXELS) goTowards(picture.squareAt(event));
    else if (Math.abs(dx) > Math.abs(dy)) play(dx > 0 ? "r" : "l");
    else play(dy > 0 ? "d" : "u");
  };
  // Otherwise the browser takes a quick swipe for a fling, and spends the next tap on stopping it.
  stage.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
}

addEventListener("load", () => {
  listLevels();
  const last = Number(progress.read(`level ${pack.title}`));
  const indices = [linkedIndex(), pack.levels.findIndex((each) => each.number === last), 0];
  showLevel(indices.find((index) => index >= 0));
  addEventListener("hashchange", () => showLevel(linkedIndex()));
  listenToButtons();
  listenToPointer();
  addEventListener("keydown", onKey);
  addEventListener("storage", () => {
    showSolved();
    listLines();
  });
  new ResizeObserver(() => {
    layBoard();
    draw();
  }).observe(element("stage"));
});
