/** Asks only what fits the type of card and the answers so far. The server checks the result anyway. */

for (const field of document.querySelectorAll(".rules-field")) {
  const { types, needTarget } = JSON.parse(field.querySelector("script").textContent);
  const group = (name) => field.querySelector(`[data-group="${name}"]`);
  const select = (name, part) => group(name).querySelector(`[data-part="${part}"]`);
  const allOptions = new Map([...field.querySelectorAll("select")].map((menu) => [menu, [...menu.options]]));

  // Safari shows hidden options, so those that do not fit are taken out.
  function offer(menu, fits) {
    const { value } = menu;
    const options = allOptions.get(menu).filter((option) => fits(option.value));
    menu.replaceChildren(...options);
    menu.value = fits(value) ? value : options[0].value;
  }

  function ask(name, parts) {
    for (const menu of group(name).querySelectorAll("select")) {
      menu.disabled = menu.parentElement.hidden = !parts.includes(menu.dataset.part);
    }
    group(name).hidden = parts.length === 0;
  }

  /** The second effect or rule is asked for only once there is a first. */
  function askTerms(names, key, terms) {
    let isAsked = Object.keys(terms).length > 0;
    for (const name of names) {
      const menu = select(name, key);
      offer(menu, (term) => !term || term in terms);
      ask(name, isAsked || menu.value ? [key, ...(terms[menu.value] ?? [])] : []);
      isAsked = Boolean(menu.value);
    }
  }

  function narrow() {
    const fits = types[select("card", "type").value];
    const hasTarget = select("laying", "on").value;
    ask("laying", fits.laying.filter((part) => hasTarget || !needTarget.includes(part)));
    askTerms(["rule1", "rule2"], "rule", fits.rule);
    askTerms(["effect1", "effect2"], "do", fits.do);
    for (const name of ["effect1", "effect2"]) offer(select(name, "when"), (when) => when || !fits.lasts);
  }

  field.addEventListener("input", narrow);
  field.addEventListener("change", narrow);
  narrow();
}
