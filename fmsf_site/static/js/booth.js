/** Shows the code of the moment. It holds half an hour of them, so it goes on without a signal. */

const REFRESH_MS = 10_000;
const PATIENCE_MS = 20_000;
const TICK_MS = 250;

const booth = document.getElementById("booth");
const part = (name) => document.getElementById(name);
const isWord = booth.dataset.kind === "word";

let codes = [];
let clockError = 0; // The site's clock counts, however this phone's is set.
let stopped = "";
let isReachable = true;

const now = () => Date.now() / 1000 + clockError;

async function refresh() {
  try {
    const after = isWord ? 0 : (codes.at(-1)?.from ?? 0);
    const signal = AbortSignal.timeout?.(PATIENCE_MS);
    const response = await fetch(`${booth.dataset.source}?after=${after}`, { signal });
    if (response.status === 404) stop("This link has been replaced. Ask the site's owner for the new one.");
    else if (response.status >= 500) throw new Error();
    else if (response.ok) take(await response.json());
    else stop((await response.json()).detail);
    isReachable = true;
  } catch {
    isReachable = false;
  }
  draw();
  setTimeout(refresh, REFRESH_MS);
}

function take(answer) {
  clockError = answer.now - Date.now() / 1000;
  codes = isWord ? answer.codes : [...codes.filter((code) => code.until > now()), ...answer.codes];
  stopped = "";
  part("count").textContent = `${answer.redeemed} redeemed so far`;
}

function stop(reason) {
  [codes, stopped] = [[], reason];
}

function draw() {
  const code = codes.find(({ from, until }) => from <= now() && now() < until);
  part("showing").hidden = !code;
  const status = stopped || (code ? whileShowing(code) : whileIdle());
  if (part("status").textContent !== status) part("status").textContent = status;
  if (!code) return;
  part("time").value = (code.until - now()) / (code.until - code.from);
  if (part("text").textContent === code.text) return;
  part("text").textContent = code.text;
  part("qr").setAttribute("viewBox", `0 0 ${code.size} ${code.size}`);
  part("qr").firstElementChild.setAttribute("d", code.path);
}

function whileShowing(code) {
  const minutesUntil = (time) => `${Math.ceil((time - now()) / 60)} min`;
  if (isWord) return `It works for ${minutesUntil(code.until)} more.`;
  return isReachable ? "" : `No signal. This phone has codes for ${minutesUntil(codes.at(-1).until)} more.`;
}

function whileIdle() {
  if (!isReachable) return "No signal. Walk to where there is one, and leave this page open.";
  if (!isWord) return "Fetching codes.";
  return codes[0]?.from ? "Its time has run out." : "It does not work until you start it.";
}

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
setInterval(draw, TICK_MS);
refresh();
