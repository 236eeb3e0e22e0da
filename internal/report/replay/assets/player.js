// @ts-check

/**
 * Wires a replay's buttons, slider and keys to its view.
 * @param {HTMLElement} root
 * @param {HTMLElement} keyboard Where keys are heard.
 */
function startPlayer(root, keyboard) {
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
      seek(position + seconds * view.pace * Number(speed.value), position < view.last);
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
  keyboard.addEventListener("keydown", (event) => {
    const action = actions[keys[event.key]];
    const hasOwnUse = event.target === speed || (event.key === " " && event.target instanceof HTMLButtonElement);
    if (!action || hasOwnUse || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action(event.shiftKey ? view.leap : 1);
  });
  root.closest("details")?.addEventListener("toggle", () => seek(position));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    drawn = -1; // a canvas keeps the old theme's colours
    seek(position, playing);
  });

  slider.max = String(view.last);
  counter.style.minWidth = `${label(view.last).length - 2}ch`; // so that the slider keeps its length
  actions.moment(0);
}

// A replay that is folded away in a report starts when it is first opened.
for (const root of document.querySelectorAll("section")) {
  if (!root.classList.contains("replay")) continue;
  const fold = root.closest("details");
  if (!fold) startPlayer(root, document.documentElement);
  else if (fold.open) startPlayer(root, root);
  else fold.addEventListener("toggle", () => startPlayer(root, root), { once: true });
}
