/** Shows each `<time data-local>` on the reader's own clock. */

const FORMAT = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

export function localize(root) {
  for (const time of root.querySelectorAll("time[data-local]")) {
    time.title ||= `At the event: ${time.textContent}`;
    time.textContent = FORMAT.format(new Date(time.dateTime));
  }
}

localize(document);
