// @ts-check

// The report reads well without this script, which only adds its buttons and keeps it fresh.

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

// A live report loads itself again. The browser keeps its place, and this keeps its folds.
const folds = [...document.querySelectorAll("details")];
/** @param {HTMLDetailsElement} fold */
const titleOf = (fold) => (fold.closest("tr")?.querySelector("code") ?? fold.firstElementChild)?.textContent;
for (const fold of folds) fold.open ||= history.state?.includes(titleOf(fold));
if (document.querySelector(".live")) {
  const reloadMilliseconds = 5000;
  setInterval(() => {
    if (getSelection()?.toString()) return; // the reader is copying something
    history.replaceState(folds.filter((fold) => fold.open).map(titleOf), "");
    location.reload();
  }, reloadMilliseconds);
}
