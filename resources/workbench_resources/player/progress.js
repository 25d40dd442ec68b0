// What the browser keeps: each level's games and best counts, by its board, and the open level.

const lineOf = (saved) => saved.replace("*", "");

class Progress {
  constructor() {
    this.unstored = new Map();
  }

  // This tab's own game, or else the one that was played last in any tab.
  gameOf(level) {
    return this.read(`game ${level.rows}`, "sessionStorage") || this.read(`game ${level.rows}`);
  }

  // Whatever was stored and is no part of this game stays: a line that was left, or another tab's.
  keepGame(level, game) {
    this.write(`lines ${level.rows}`, this.otherLines(level, game).join(" "));
    this.write(`game ${level.rows}`, game.saved);
    this.write(`game ${level.rows}`, game.saved, "sessionStorage");
  }

  // The other branches of the level's tree, each from the start to its end, the latest first.
  otherLines(level, game) {
    const stored = [lineOf(this.read(`game ${level.rows}`)), ...this.read(`lines ${level.rows}`).split(" ")];
    const distinct = [...new Set(stored)].filter((line) => !game.line.startsWith(line));
    // In sorted order, a line that is the beginning of any other is that of the next.
    const beginnings = new Set([...distinct].sort().filter((line, at, all) => all[at + 1]?.startsWith(line)));
    return distinct.filter((line) => !beginnings.has(line));
  }

  // The fewest moves and the fewest pushes, or null.
  bestOf(level) {
    return /^(\d+) (\d+)$/.exec(this.read(`best ${level.rows}`))?.slice(1).map(Number) ?? null;
  }

  keepWin(level, game) {
    const [moves, pushes] = this.bestOf(level) ?? [Infinity, Infinity];
    this.write(`best ${level.rows}`, `${Math.min(moves, game.index)} ${Math.min(pushes, game.pushes)}`);
  }

  read(name, storage = "localStorage") {
    try {
      return this.unstored.get(name) ?? window[storage].getItem(`sokoban ${name}`) ?? "";
    } catch {
      return "";
    }
  }

  // Storage may be full or forbidden. Play then goes on, and lasts as long as the page.
  write(name, value, storage = "localStorage") {
    try {
      window[storage].setItem(`sokoban ${name}`, value);
      if (storage === "localStorage") this.unstored.delete(name);
    } catch {
      this.unstored.set(name, value);
    }
  }
}
