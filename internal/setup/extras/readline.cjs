// Gives Node what CodinGame gives a JavaScript bot. tune.toml loads it; do not submit it.
const fs = require("fs");

let pending = Buffer.alloc(0);

// Returns the next line of the input, or null at its end.
globalThis.readline = () => {
  const chunk = Buffer.allocUnsafe(4096);
  while (!pending.includes("\n")) {
    const size = fs.readSync(0, chunk);
    if (size === 0 && pending.length === 0) return null;
    pending = Buffer.concat([pending, size === 0 ? Buffer.from("\n") : chunk.subarray(0, size)]);
  }
  const end = pending.indexOf("\n");
  const line = pending.toString("utf8", 0, end);
  pending = pending.subarray(end + 1);
  return line.replace(/\r$/, "");
};
globalThis.print = console.log;
globalThis.printErr = console.error;
