/** Offers only what fits the chosen trigger and effect. The server checks the result anyway. */

for (const field of document.querySelectorAll(".ability-field")) {
  const { triggers, effects } = JSON.parse(field.querySelector("script").textContent);
  const select = (part) => field.querySelector(`[data-part="${part}"]`);
  const allOptions = { effect: [...select("effect").options], limit: [...select("limit").options] };

  // Safari shows hidden options, so those that do not fit are taken out.
  function offer(part, fits) {
    const { value } = select(part);
    const options = allOptions[part].filter((option) => fits(option.value));
    select(part).replaceChildren(...options);
    select(part).value = fits(value) ? value : options[0].value;
  }

  function ask(part, isAsked) {
    select(part).disabled = select(part).parentElement.hidden = !isAsked;
  }

  function narrow() {
    const when = select("trigger").value;
    const trigger = triggers[when];
    offer("effect", (effect) => !effect || effects[effect].triggers.includes(when));
    offer("limit", (limit) => limit || !trigger?.needsLimit);
    for (const part of ["effect", "losing", "limit"]) ask(part, trigger);
    for (const part of ["number", "prize"]) ask(part, effects[select("effect").value]?.takes === part);
    ask("line", trigger?.hasLine);
  }

  field.addEventListener("input", narrow);
  field.addEventListener("change", narrow);
  narrow();
}
