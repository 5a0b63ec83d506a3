// What every page does. First of all, it shows nothing once somebody else has the browser.
const WATCH_MS = 500;
const DOUBLE_CLICK_MS = 2000;

const { browserUser } = document.documentElement.dataset;
const presentUsers = () => [...document.cookie.matchAll(/draftmark-user=(\d+)/g)].map((found) => found[1]);

// Over plain HTTP, browsers ignore Clear-Site-Data.
function forgetOthers() {
  for (const kind of ["sessionStorage", "localStorage"]) {
    try {
      for (const name of Object.keys(window[kind])) {
        const owner = /^draftmark (\d+) /.exec(name)?.[1];
        if (owner && !presentUsers().includes(owner)) window[kind].removeItem(name);
      }
    } catch {
      // A browser that forbids storage has kept nothing.
    }
  }
}

function watch() {
  const present = presentUsers();
  if (!browserUser || !present.length || present.includes(browserUser)) return;
  clearInterval(watching);
  document.title = "Draftmark";
  document.body.replaceChildren();
  forgetOthers();
  // Not at once: this may be the tab that signed in or out, and is on its way to another page.
  if (!isLeaving) location.replace(browserUser === "0" ? location.pathname + location.search : "/");
}

let isLeaving = false;
let sentAt = -Infinity;
const watching = setInterval(watch, WATCH_MS);
document.addEventListener("visibilitychange", watch);
addEventListener("pageshow", () => {
  [isLeaving, sentAt] = [false, -Infinity];
  watch();
});
forgetOthers();
watch();

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) return event.preventDefault();
  [isLeaving, sentAt] = [true, event.timeStamp];
  const { due_on: due, minutes_behind_utc: behind } = event.target.elements;
  if (due?.value) behind.value = new Date(`${due.value}T23:59`).getTimezoneOffset();
});

document.getElementById("language")?.addEventListener("change", ({ currentTarget }) => currentTarget.submit());

// The server knows only UTC.
export function showLocalTimes() {
  const { lang } = document.documentElement;
  const format = new Intl.DateTimeFormat(lang === "en" ? "en-GB" : lang, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
}
showLocalTimes();

for (const table of document.querySelectorAll("table.stacking")) {
  const headings = [...table.tHead.rows[0].cells].map((cell) => cell.querySelector("[data-label]")?.dataset.label ?? cell.textContent);
  for (const row of table.tBodies[0].rows) [...row.cells].forEach((cell, index) => (cell.dataset.heading = headings[index]));
}
