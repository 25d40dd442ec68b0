"use strict";

// The rules, as in workbench/sokoban/rules.py. A square is its index in the board, which has a
// ring of wall round it so that no step leaves it.

class Board {
  constructor(text) {
    const rows = text.split("|");
    this.width = rows.reduce((most, row) => Math.max(most, row.length), 0) + 2;
    this.height = rows.length + 2;
    // Nothing is drawn on an "x", and nobody can stand there.
    this.squares = ["", ...rows, ""].map((row) => `x${row}`.padEnd(this.width, "x")).join("");
    this.steps = { l: -1, u: -this.width, r: 1, d: this.width };
    this.goals = new Set(this.find(".*+"));
    this.start = this.find("@+")[0];
    this.floor = this.spread([this.start], (square) => !"#x".includes(this.squares[square]));
    const goals = [...this.goals].filter((goal) => this.floor.has(goal));
    this.alive = this.spread(goals, (to, step) => this.floor.has(to) && this.floor.has(to + step));
  }

  find(characters) {
    return [...this.squares].flatMap((each, square) => (characters.includes(each) ? [square] : []));
  }

  // The squares that can be reached from these, each with the letter of the step that led to it.
  spread(starts, canEnter) {
    const cameBy = new Map(starts.map((square) => [square, ""]));
    for (const square of cameBy.keys()) {
      for (const [letter, step] of Object.entries(this.steps)) {
        if (!cameBy.has(square + step) && canEnter(square + step, step)) {
          cameBy.set(square + step, letter);
        }
      }
    }
    return cameBy;
  }

  isDead(square) {
    return this.floor.has(square) && !this.alive.has(square);
  }
}

class Game {
  // `saved` is the moves made, a "*", and the moves that can be redone.
  constructor(board, saved = "") {
    this.board = board;
    this.player = board.start;
    this.boxes = new Set(board.find("$*"));
    this.line = "";
    this.index = this.pushes = 0;
    [...saved.replace("*", "")].every((letter) => this.move(letter));
    this.goTo(Math.max(saved.indexOf("*"), 0));
  }

  get done() {
    return this.line.slice(0, this.index);
  }

  get saved() {
    return `${this.done}*${this.line.slice(this.index)}`;
  }

  // A level that starts with every box on a goal still needs a push.
  get isSolved() {
    return this.pushes > 0 && [...this.boxes].every((box) => this.board.goals.has(box));
  }

  isFree(square) {
    return this.board.floor.has(square) && !this.boxes.has(square);
  }

  move(direction) {
    let letter = direction.toLowerCase();
    const step = this.board.steps[letter];
    const target = this.player + step;
    if (!this.board.floor.has(target)) return false;
    if (this.boxes.has(target)) {
      if (!this.isFree(target + step)) return false;
      this.boxes.delete(target);
      this.boxes.add(target + step);
      this.pushes += 1;
      letter = letter.toUpperCase();
    }
    // Making the move that was undone keeps the rest to be redone.
    if (this.line[this.index] !== letter) this.line = this.done + letter;
    this.index += 1;
    this.player = target;
    return true;
  }

  goTo(index) {
    while (this.index < Math.min(index, this.line.length)) this.move(this.line[this.index]);
    while (this.index > Math.max(index, 0)) {
      this.index -= 1;
      const letter = this.line[this.index];
      const step = this.board.steps[letter.toLowerCase()];
      if (letter !== letter.toLowerCase()) {
        this.boxes.delete(this.player + step);
        this.boxes.add(this.player);
        this.pushes -= 1;
      }
      this.player -= step;
    }
  }

  // A shortest walk that pushes nothing, or null.
  walkTo(target) {
    const cameBy = this.board.spread([this.player], (square) => this.isFree(square));
    if (!cameBy.has(target)) return null;
    const letters = [];
    for (let at = target; at !== this.player; at -= this.board.steps[cameBy.get(at)]) {
      letters.push(cameBy.get(at));
    }
    return letters.reverse().join("");
  }

  // Boxes that prove the position lost: on a dead square, or frozen off a goal.
  get deadBoxes() {
    const { board } = this;
    const frozen = new Set(this.boxes);
    const isOpen = (square) => board.floor.has(square) && !frozen.has(square);
    const canSlide = (box, step) =>
      isOpen(box - step) && isOpen(box + step) &&
      !(board.isDead(box - step) && board.isDead(box + step));
    for (const waiting = [...frozen]; waiting.length; ) {
      const box = waiting.pop();
      if (frozen.has(box) && (canSlide(box, 1) || canSlide(box, board.width))) {
        frozen.delete(box);
        waiting.push(...Object.values(board.steps).map((step) => box + step));
      }
    }
    const isLost = (box) => board.isDead(box) || (frozen.has(box) && !board.goals.has(box));
    return new Set([...this.boxes].filter(isLost));
  }
}
