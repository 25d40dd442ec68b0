// What the browser keeps: each level's game and best counts, by its board, and the open level.

class Progress {
  constructor() {
    this.unstored = new Map();
  }

  gameOf(level) {
    return this.read(`game ${level.rows}`);
  }

  keepGame(level, game) {
    this.write(`game ${level.rows}`, game.saved);
  }

  // The fewest moves and the fewest pushes, or null.
  bestOf(level) {
    return /^(\d+) (\d+)$/.exec(this.read(`best ${level.rows}`))?.slice(1).map(Number) ?? null;
  }

  keepWin(level, game) {
    const [moves, pushes] = this.bestOf(level) ?? [Infinity, Infinity];
    this.write(`best ${level.rows}`, `${Math.min(moves, game.index)} ${Math.min(pushes, game.pushes)}`);
  }

  read(name) {
    try {
      return this.unstored.get(name) ?? localStorage.getItem(`sokoban ${name}`) ?? "";
    } catch {
      return "";
    }
  }

  // Storage may be full or forbidden. Play then goes on, and lasts as long as the page.
  write(name, value) {
    try {
      localStorage.setItem(`sokoban ${name}`, value);
      this.unstored.delete(name);
    } catch {
      this.unstored.set(name, value);
    }
  }
}
