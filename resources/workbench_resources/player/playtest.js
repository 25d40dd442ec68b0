// A tester's attempts. They stay in the browser until the tester saves them as a file.

const LONGEST_PAUSE_SECONDS = 120; // Beyond this, the tester is taken to be away.

const sharedMoves = (a, b) => {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count += 1;
  return count;
};

class Playtest {
  constructor(progress, levels) {
    this.progress = progress;
    this.boards = [...new Set(levels.map((level) => level.rows))];
    this.resume();
    if (!progress.read("tester")) progress.write("tester", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  }

  // The time from now until the next move counts towards that move's attempt.
  resume() {
    this.since = performance.now();
  }

  attemptsAt(rows) {
    try {
      return [...JSON.parse(this.progress.read(`attempts ${rows}`))];
    } catch {
      return [];
    }
  }

  // Records how the game got to where it stands. `line` is where the open attempt last stood.
  note(level, game) {
    const attempts = this.attemptsAt(level.rows);
    let attempt = attempts.at(-1);
    // A restart that is undone has ended nothing.
    if (attempt?.isOver && !attempt.isWon && game.index > 1 && game.done === attempt.line) attempt.isOver = false;
    // Stepping to and fro in a game that was won is no new attempt.
    if (attempt?.isWon && !attempt.isOver && sharedMoves(attempt.line, game.done)) return;
    if (!attempt || attempt.isOver || attempt.isWon) {
      if (!game.index) return this.end(level);
      attempt = { started: Math.max(Date.now(), (attempt?.started ?? 0) + 1), seconds: 0, moves: "", line: "" };
      attempts.push(attempt);
    }
    const shared = sharedMoves(attempt.line, game.done);
    attempt.moves += "<".repeat(attempt.line.length - shared) + game.done.slice(shared);
    Object.assign(attempt, { line: game.done, isWon: game.isSolved });
    this.keep(level, attempts);
  }

  // Ends the open attempt where it stands, as a restart does.
  end(level) {
    const attempts = this.attemptsAt(level.rows);
    const attempt = attempts.at(-1);
    if (!attempt || attempt.isOver) return;
    if (attempt.isWon) this.resume();
    attempt.isOver = true;
    this.keep(level, attempts);
  }

  keep(level, attempts) {
    attempts.at(-1).seconds += Math.min((performance.now() - this.since) / 1000, LONGEST_PAUSE_SECONDS);
    this.resume();
    this.progress.write(`attempts ${level.rows}`, JSON.stringify(attempts));
  }

  save(title, name) {
    const attempts = this.boards.flatMap((rows) =>
      this.attemptsAt(rows).map(({ started, seconds, moves }) => (
        { rows, started, seconds: Math.round(seconds * 10) / 10, moves }
      )),
    );
    const tester = this.progress.read("tester");
    const file = { format: "level-workbench-sokoban-attempts", version: 1, tester, name, attempts };
    const href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: `${title}.attempts.json` }).click();
    return attempts.length;
  }
}
