/** Keeps the control page up to date, and narrows it to what is typed in its search box. */

import { refresh } from "../live-regions.js";
import { localize } from "../local-time.js";
import { poll } from "../poll.js";
import { openLinksIn } from "./sheet.js";

const EVERY_MS = 2000;
const TYPING_MS = 150;
/** The server sends the whole page at least every 20 s, news or no news. */
const STALE_MS = 30_000;

const next = document.getElementById("next");
const search = document.getElementById("q");
const sought = () => search?.value ?? "";

let shown = { stamp: next.dataset.showing, query: sought(), at: Date.now() };
let page = new URLSearchParams(location.search).get("page") ?? 1;
let query = sought();

async function update() {
  query = sought();
  const showing = query === shown.query ? shown.stamp : "";
  const fresh = await refresh(`?${new URLSearchParams({ q: query, page, showing })}`);
  if (fresh) localize(document);
  const news = fresh?.getElementById("next")?.dataset;
  if (news && news.begun !== next.dataset.begun) return location.reload();
  if (news) shown = { stamp: news.showing, query, at: Date.now() };
  document.getElementById("offline").hidden = Date.now() - shown.at < STALE_MS;
}

const updateIn = poll(update, () => (query === sought() ? EVERY_MS : 0));

search?.addEventListener("input", () => {
  page = 1;
  updateIn(TYPING_MS);
});
search?.form.addEventListener("submit", (event) => {
  event.preventDefault();
  search.blur(); // Puts a phone's keyboard away.
});
openLinksIn(document.getElementById("sheet"), () => page);
