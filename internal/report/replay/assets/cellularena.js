// @ts-check

/**
 * These types are arenaScene's in cellularena.go.
 * @typedef {{x: number, y: number, kind: string, protein?: string, id?: number, owner: number,
 *   facing: number, link: number[], from: number, until: number}} Piece
 * @typedef {{name: string, value: number}} Term
 * @typedef {{organs: number, stock: number[], income: number[], lines?: string[], ignored?: number, terms?: Term[]}} Side
 * @typedef {{width: number, height: number, shapes: Record<string, number[][]>, pieces: Piece[], frames: Side[][],
 *   about: Record<string, string>}} ArenaScene
 */

const CELL = 100;
const TILE = { x: -48, y: -48, width: 96, height: 96, rx: 8 };
const PROTEINS = ["A", "B", "C", "D"];

/**
 * @param {HTMLElement} root
 * @param {ArenaScene} scene
 * @returns {View}
 */
function arenaView(root, scene) {
  const board = part(root, ".board", SVGElement);
  const showBoard = arenaBoard(board, scene);
  const showTerms = termsTable(part(root, ".terms", HTMLTableElement), scene);
  for (const seat of [0, 1]) {
    // Room for the longest turn keeps the page still while it plays.
    const most = Math.max(...scene.frames.map((sides) => printed(sides[seat]).length));
    part(root, `.seat${seat} .lines`, HTMLElement).style.setProperty("--lines", String(most));
  }
  for (const kind of Object.keys(scene.shapes)) {
    const item = addHTML(part(root, ".legend", HTMLElement), "li");
    addOrgan(addSVG(item, "svg", { viewBox: "-55 -55 120 110", "aria-hidden": "true" }), scene, kind, 0);
    item.append(kind.toLowerCase());
  }
  return {
    last: scene.frames.length - 1,
    speeds: [1, 2, 6, 24],
    pace: 6,
    leap: 10,
    draw(frame) {
      const sides = scene.frames[frame];
      showBoard(frame);
      showTerms(sides);
      sides.forEach((side, seat) => showSide(part(root, `.side.seat${seat}`, HTMLElement), side));
      board.setAttribute("aria-label", `The board after turn ${frame}: ${sides[0].organs} organs against ${sides[1].organs}`);
    },
  };
}

/**
 * @param {Element} parent
 * @param {ArenaScene} scene
 * @param {string} kind
 * @param {number} facing
 */
function addOrgan(parent, scene, kind, facing) {
  addSVG(parent, "polygon", { class: "organ", points: scene.shapes[kind].join(" "), transform: `rotate(${facing})` });
  if (kind === "ROOT") addSVG(parent, "circle", { class: "eye", r: 15 });
}

/**
 * Draws every piece of the game once, and returns what shows those of one frame.
 * @param {SVGElement} board
 * @param {ArenaScene} scene
 * @returns {(frame: number) => void}
 */
function arenaBoard(board, scene) {
  const width = CELL * scene.width;
  const height = CELL * scene.height;
  board.setAttribute("viewBox", `0 0 ${width} ${height}`);
  let grid = "";
  for (let x = CELL; x < width; x += CELL) grid += `M${x} 0v${height}`;
  for (let y = CELL; y < height; y += CELL) grid += `M0 ${y}h${width}`;
  addSVG(board, "path", { class: "grid", d: grid });
  const [ground, links, bodies] = [addSVG(board, "g"), addSVG(board, "g"), addSVG(board, "g")];

  /** @type {{element: SVGElement, from: number, until: number}[]} */
  const drawings = [];
  for (const piece of scene.pieces) {
    const transform = `translate(${CELL * (piece.x + 0.5)} ${CELL * (piece.y + 0.5)})`;
    /** @param {Element} layer */
    const place = (layer, until = piece.until) => {
      const element = addSVG(layer, "g", { class: `seat${piece.owner}`, transform });
      drawings.push({ element, from: piece.from, until });
      return element;
    };
    const body = place(piece.id ? bodies : ground);
    const name = [piece.kind.toLowerCase(), piece.protein, piece.id].filter(Boolean).join(" ");
    addSVG(body, "title").textContent = `${name} at ${piece.x}, ${piece.y}`;
    if (piece.kind === "wall") {
      addSVG(body, "rect", { class: "wall", ...TILE });
    } else if (piece.protein) {
      addSVG(body, "circle", { r: 29, style: `fill: var(--${piece.protein})` });
      addSVG(body, "text").textContent = piece.protein;
    } else {
      addOrgan(body, scene, piece.kind, piece.facing);
      addSVG(place(links), "line", { class: "link", x2: CELL * piece.link[0], y2: CELL * piece.link[1] });
      if (piece.from > 0) addSVG(place(ground, piece.from + 1), "rect", { class: "fresh", ...TILE });
    }
  }
  return (frame) => {
    for (const { element, from, until } of drawings) element.toggleAttribute("hidden", frame < from || frame >= until);
  };
}

/**
 * @param {HTMLElement} panel
 * @param {Side} side
 */
function showSide(panel, side) {
  part(panel, ".organs", HTMLElement).textContent = side.organs === 1 ? "1 organ" : `${side.organs} organs`;
  const stocks = part(panel, ".stocks", HTMLElement);
  stocks.replaceChildren();
  PROTEINS.forEach((protein, i) => {
    const stock = addHTML(stocks, "span");
    stock.title = `${side.stock[i]} ${protein} in stock, and ${side.income[i]} more each turn`;
    addHTML(stock, "b", protein).style.background = `var(--${protein})`;
    stock.append(String(side.stock[i]));
    if (side.income[i] > 0) addHTML(stock, "small", `+${side.income[i]}`);
  });
  part(panel, ".lines", HTMLElement).textContent = printed(side).join("\n");
}

/** @param {Side} side */
function printed(side) {
  const warning = side.ignored ? [`(${side.ignored} ignored as illegal)`] : [];
  return [...warning, ...(side.lines ?? [])];
}

/**
 * Returns what shows a frame's evaluations, with bars on one scale for the whole game.
 * @param {HTMLTableElement} table
 * @param {ArenaScene} scene
 * @returns {(sides: Side[]) => void}
 */
function termsTable(table, { frames, about }) {
  const terms = frames.flat().flatMap((side) => side.terms ?? []);
  const names = [...new Set(terms.map((term) => term.name))];
  const largest = terms.reduce((most, term) => Math.max(most, Math.abs(term.value)), 1);
  const shortestBar = 6; // percent; a shorter one looks like a comma
  table.parentElement?.toggleAttribute("hidden", names.length === 0);
  frames[0].forEach((side, seat) => (part(table, `th.seat${seat}`, HTMLElement).hidden = !side.terms));

  return (sides) => {
    const body = table.tBodies[0];
    body.replaceChildren();
    for (const name of [...names, null]) {
      const row = addHTML(body, "tr");
      addHTML(row, "th", name ?? "total").title = about[name ?? ""] ?? "";
      sides.forEach((side, seat) => {
        if (!side.terms) return;
        const value = side.terms.reduce((sum, term) => (name === null || term.name === name ? sum + term.value : sum), 0);
        const cell = addHTML(row, "td", value.toFixed(1).replace("-", "−"), `number seat${seat}`);
        const percent = (100 * Math.abs(value)) / largest;
        if (name !== null && percent >= shortestBar) cell.style.setProperty("--size", `${percent}%`);
      });
    }
  };
}
