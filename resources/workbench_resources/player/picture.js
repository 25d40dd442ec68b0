// Draws a game with the tiles of the atlas, which lie one below another.

const LARGEST_SQUARE = 80;
const SIDES = { left: 1, up: 2, right: 4, down: 8, upLeft: 16 };

class Picture {
  constructor(canvas, atlas, names) {
    this.canvas = canvas;
    this.atlas = atlas;
    this.names = names;
    this.ground = document.createElement("canvas");
  }

  // Makes the board as large as fits, in whole device pixels so that tiles meet without seams.
  lay(board) {
    const room = this.canvas.parentElement;
    const [across, down] = [board.width - 2, board.height - 2];
    const fitting = Math.min(room.clientWidth / across, room.clientHeight / down, LARGEST_SQUARE);
    this.board = board;
    this.side = Math.max(Math.floor(fitting * devicePixelRatio), 1);
    this.tiles = new Map();
    this.canvas.width = this.ground.width = across * this.side;
    this.canvas.height = this.ground.height = down * this.side;
    this.canvas.style.width = `${Math.min(this.canvas.width / devicePixelRatio, room.clientWidth)}px`;
    this.drawGround(this.ground.getContext("2d"));
  }

  drawGround(context) {
    const { board } = this;
    const { width } = board;
    const isWall = (square) => board.squares[square] === "#";
    const offsets = { left: -1, up: -width, right: 1, down: width, upLeft: -width - 1 };
    const wallsAt = (square, ...sides) =>
      sides.reduce((sum, side) => sum + (isWall(square + offsets[side]) ? SIDES[side] : 0), 0);
    const walls = board.find("#");
    for (const square of new Set([...board.floor.keys(), ...board.find("$*.")])) {
      const odd = ((square % width) + Math.floor(square / width)) % 2;
      this.put(context, `floor ${wallsAt(square, "left", "up", "upLeft")} ${odd}`, square);
      if (board.goals.has(square)) this.put(context, "goal", square);
    }
    for (const square of walls) {
      this.drawFloorUnderWall(context, square);
      this.put(context, `wall ${wallsAt(square, "left", "up", "right", "down")}`, square);
    }
    for (const square of walls) {
      if ([-1, -width, -width - 1].every((step) => isWall(square + step))) {
        this.put(context, "cap", square, -0.5, -0.5);
      }
    }
  }

  // A wall need not fill its square, and what it leaves beside the floor should be floor.
  drawFloorUnderWall(context, square) {
    const { board } = this;
    const [left, top] = this.placeOf(square);
    const half = this.side / 2;
    context.save();
    context.beginPath();
    for (const [x, across] of [[0, -1], [half, 1]]) {
      for (const [y, along] of [[0, -board.width], [half, board.width]]) {
        if ([across, along, across + along].some((step) => board.floor.has(square + step))) {
          context.rect(left + x, top + y, half, half);
        }
      }
    }
    context.clip();
    this.put(context, "floor 0 1", square);
    context.restore();
  }

  // `behind` is the part of the last step that is still to be shown.
  draw(game, behind) {
    const context = this.canvas.getContext("2d");
    const { goals, steps } = this.board;
    const last = game.line[game.index - 1] ?? "d";
    const letter = last.toLowerCase();
    const [dx, dy] = { l: [1, 0], u: [0, 1], r: [-1, 0], d: [0, -1] }[letter];
    const pushed = last === letter ? null : game.player + steps[letter];
    const dead = game.deadBoxes;
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.drawImage(this.ground, 0, 0);
    for (const box of game.boxes) {
      const look = dead.has(box) ? "dead" : goals.has(box) ? "home" : "plain";
      const lag = box === pushed ? behind : 0;
      this.put(context, `box ${look}`, box, dx * lag, dy * lag);
    }
    const home = goals.has(game.player) && !behind ? " home" : "";
    this.put(context, `player ${letter}${home}`, game.player, dx * behind, dy * behind);
  }

  squareAt(event) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height];
    if (x < 0 || x >= 1 || y < 0 || y >= 1) return null;
    const { board } = this;
    return (Math.floor(y * (board.height - 2)) + 1) * board.width + Math.floor(x * (board.width - 2)) + 1;
  }

  placeOf(square) {
    const { width } = this.board;
    return [((square % width) - 1) * this.side, (Math.floor(square / width) - 1) * this.side];
  }

  put(context, name, square, dx = 0, dy = 0) {
    const [left, top] = this.placeOf(square);
    context.drawImage(this.tile(name), Math.round(left + dx * this.side), Math.round(top + dy * this.side));
  }

  // Cut out before it is scaled, or its neighbours in the atlas would tint its edges.
  tile(name) {
    if (!this.tiles.has(name)) {
      const size = this.atlas.naturalWidth;
      const [cut, scaled] = [size, this.side].map((side) =>
        Object.assign(document.createElement("canvas"), { width: side, height: side }),
      );
      cut.getContext("2d").drawImage(this.atlas, 0, -size * this.names.indexOf(name));
      const context = scaled.getContext("2d");
      context.imageSmoothingQuality = "high";
      context.drawImage(cut, 0, 0, this.side, this.side);
      this.tiles.set(name, scaled);
    }
    return this.tiles.get(name);
  }
}
