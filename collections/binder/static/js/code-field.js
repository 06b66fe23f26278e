/** A one-line field drops line ends, which would run a pasted list of codes together. */

addEventListener("paste", (event) => {
  const field = event.target;
  const lines = event.clipboardData.getData("text").trim().split(/\s*[\r\n]\s*/);
  if (!field.matches?.("input.code") || lines.length < 2) return;
  event.preventDefault();
  field.setRangeText(lines.join(", "), field.selectionStart, field.selectionEnd, "end");
});
