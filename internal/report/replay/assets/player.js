// @ts-check

/**
 * Wires a replay's buttons, slider and keys to its view.
 * @param {HTMLElement} root
 * @param {HTMLDetailsElement | null} fold What holds it in a report. Keys are then heard only within that.
 */
function startPlayer(root, fold) {
  const scene = JSON.parse(part(root, "script", HTMLScriptElement).text);
  const view = root.dataset.game === "snake" ? snakeView(root, scene) : arenaView(root, scene);
  const slider = part(root, "input", HTMLInputElement);
  const speed = part(root, "select", HTMLSelectElement);
  const playButton = part(root, ".play", HTMLElement);
  const counter = part(root, ".turn", HTMLElement);
  /** @param {number} frame */
  const label = (frame) => `Turn ${withCommas(frame)} of ${withCommas(view.last)}`;

  let position = 0; // lies between frames while playing
  let drawn = -1;
  let playing = false;
  let request = 0;
  let lastTick = 0;

  // However many events come in, the board is drawn at most once for each refresh of the screen.
  /** @param {number} now */
  function tick(now) {
    request = 0;
    if (playing) {
      const longestGap = 0.25; // seconds; a hidden tab gets no ticks
      const seconds = Math.min(Math.max(0, now - lastTick) / 1000, longestGap);
      lastTick = now;
      seek(position + seconds * Number(speed.value), position < view.last);
    }
    const frame = Math.floor(position);
    if (frame === drawn) return;
    drawn = frame;
    view.draw(frame);
    counter.textContent = label(frame);
  }

  /** @param {number} target */
  function seek(target, play = false) {
    position = Math.min(Math.max(target, 0), view.last);
    playing = play;
    playButton.textContent = playing ? "Pause" : "Play";
    slider.value = String(Math.floor(position));
    request ||= requestAnimationFrame(tick);
  }

  /** @type {Record<string, (stride: number) => void>} */
  const actions = {
    first: () => seek(0),
    last: () => seek(view.last),
    moment: () => seek(view.moment ?? view.last),
    back: (stride) => seek(Math.floor(position) - stride),
    forward: (stride) => seek(Math.floor(position) + stride),
    play: () => {
      lastTick = performance.now();
      seek(position === view.last && !playing ? 0 : position, !playing);
    },
  };
  /** @type {Record<string, string>} */
  const keys = { " ": "play", ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };

  for (const button of root.querySelectorAll("button")) {
    button.addEventListener("click", (event) => actions[button.dataset.do ?? ""](event.shiftKey ? view.leap : 1));
  }
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  // These keys mean the same whatever was clicked last. Enter still presses a button, and ↑ ↓ work the menu.
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const action = actions[keys[event.key]];
    if (!action || fold?.open === false || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault(); // at every stage: Space opens a menu on keypress, and clicks on keyup
    if (event.type === "keydown") action(event.shiftKey ? view.leap : 1);
  }
  const keyboard = fold ?? document.documentElement;
  keyboard.addEventListener("keydown", onKey);
  keyboard.addEventListener("keypress", onKey);
  keyboard.addEventListener("keyup", onKey);
  fold?.addEventListener("toggle", () => seek(position));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    drawn = -1; // a canvas keeps the old theme's colours
    seek(position, playing);
  });

  for (const pace of view.speeds) speed.add(new Option(`${withCommas(pace)}/s`, String(pace), false, pace === view.pace));
  slider.max = String(view.last);
  counter.style.minWidth = `${label(view.last).length - 2}ch`; // so that the slider keeps its length
  actions.moment(0);
}

// A replay that is folded away in a report starts when it is first opened.
for (const root of document.querySelectorAll("section")) {
  if (!root.classList.contains("replay")) continue;
  const fold = root.closest("details");
  if (!fold || fold.open) startPlayer(root, fold);
  else fold.addEventListener("toggle", () => startPlayer(root, fold), { once: true });
}
