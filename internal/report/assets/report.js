// @ts-check

// The report reads well without this script, which only adds its buttons.

for (const command of document.querySelectorAll(".command")) {
  const [code, button] = command.children;
  button.removeAttribute("hidden");
  button.addEventListener("click", async () => {
    const noticeMilliseconds = 1500;
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(code); // the clipboard is closed to this page
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), noticeMilliseconds);
  });
}

for (const button of document.querySelectorAll(".sort")) {
  const ranked = [...document.querySelectorAll(".weights tbody tr")];
  /** @param {Element} row */
  const index = (row) => Number(row.getAttribute("data-index"));
  const declared = [...ranked].sort((a, b) => index(a) - index(b));
  button.removeAttribute("hidden");
  button.addEventListener("click", () => {
    const pressed = button.getAttribute("aria-pressed") !== "true";
    button.setAttribute("aria-pressed", String(pressed));
    ranked[0].parentElement?.append(...(pressed ? declared : ranked));
  });
}
