"use strict";
const language = document.documentElement.lang;
const address = (path) => `${location.pathname}/${path}?lang=${language}`;
const byId = (id) => document.getElementById(id);
const SILENCE_MS = 12000;
const RETRY_MS = 2000;

// Replace a part, and leave what the player has opened or entered there as it was.
const shown = {};
function replace(id, html) {
  if (shown[id] === html) return;
  shown[id] = html;
  const part = byId(id);
  const fields = () => [...part.querySelectorAll("input:not([type=hidden]), select")];
  const keyed = () => {
    const seen = {};
    return fields().map((field) => {
      const isTick = field.type === "radio" || field.type === "checkbox";
      const key = [field.form?.getAttribute("id"), field.name, isTick ? field.value : ""].join();
      return [`${key},${(seen[key] = (seen[key] ?? 0) + 1)}`, field, isTick ? "checked" : "value"];
    });
  };
  const before = new Map(keyed().map(([key, field]) => [key, field]));
  const opened = new Map([...part.querySelectorAll("details")].map((each) => [each.id, each.open]));
  const focused = document.activeElement;
  const forms = [...part.querySelectorAll("form")].map((form) => form.getAttribute("id"));
  part.innerHTML = html;
  const isAsked = [...part.querySelectorAll(".asks")].some((form) => !forms.includes(form.getAttribute("id")));
  if (isAsked) scrollTo(0, 0);
  for (const each of part.querySelectorAll("details")) each.open = opened.get(each.id) ?? each.open;
  for (const [key, field, property] of keyed()) {
    const old = before.get(key);
    if (old?.dataset.touched) Object.assign(field, { [property]: old[property] }).dataset.touched = 1;
    if (field.selectedIndex === -1) field.value = "";
    if (old === focused) field.focus({ preventScroll: true });
  }
}

// The cards and the recap are fetched only while they are looked at.
async function showTab() {
  const hash = location.hash;
  const [, wanted, card] = hash.split("/");
  const sections = [...document.querySelectorAll("[data-tab]")];
  const tab = sections.some((each) => each.dataset.tab === wanted) ? wanted : "sheet";
  for (const each of sections) each.hidden = each.dataset.tab !== tab;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#/${tab}` ? "page" : null;
    link.classList.toggle("current", link.hash === `#/${tab}`);
  }
  if (tab !== "cards" && tab !== "recap") return;
  const reply = await fetch(address(card ? `cards/${encodeURIComponent(card)}` : tab)).catch(() => null);
  const html = reply?.ok ? await reply.text() : null;
  if (hash !== location.hash) return;
  if (html !== null) replace(tab, html);
  else if (card && reply?.status === 404) location.replace("#/cards");
  findCards();
}

function findCards() {
  const fold = (text) => text.toLowerCase().replaceAll("ё", "е").trim();
  const typed = fold(byId("find")?.value ?? "");
  for (const card of document.querySelectorAll("a.card")) card.hidden = !fold(card.textContent).includes(typed);
}

let stream, watchdog, version;
function expect(within) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    byId("offline").hidden = false;
    connect();
  }, within);
}

function connect() {
  stream?.close();
  version = null;
  stream = new EventSource(address("events"));
  stream.onmessage = (event) => {
    const message = JSON.parse(event.data);
    byId("offline").hidden = true;
    const wasWaiting = document.querySelector("#receipts .cool");
    for (const [id, html] of Object.entries(message.parts)) replace(id, html);
    if (wasWaiting && !document.querySelector("#receipts .cool")) {
      // A verdict has come or, if the receipt is simply gone, the server has started afresh.
      byId("answer").textContent = byId("answer").dataset.lost;
      byId("answer").hidden = document.querySelector("#receipts p") !== null;
    }
    if (message.version !== version) showTab();
    version = message.version;
    expect(SILENCE_MS);
  };
  stream.onerror = () => {
    version = null;
    stream.onerror = null;
    expect(RETRY_MS);
    if (stream.readyState === EventSource.CLOSED) giveUpIfReplaced();
  };
  expect(SILENCE_MS);
}

async function giveUpIfReplaced() {
  const reply = await fetch(address("cards")).catch(() => null);
  if (reply?.status !== 404) return;
  clearTimeout(watchdog);
  Object.assign(byId("offline"), { textContent: byId("offline").dataset.gone, hidden: false });
}

// A form keeps its id until it is changed, so a second tap is known for a repeat.
async function send(form) {
  const data = new FormData(form);
  form.dataset.sending ||= crypto.getRandomValues(new Uint32Array(2)).join("-");
  const proposal = Object.fromEntries([...data].filter(([, value]) => value !== ""));
  if (proposal.kind === "pick") proposal.options = data.getAll("options").filter(Boolean);
  const answer = byId("answer");
  try {
    const reply = await fetch(address("suggest"), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      // With no referrer at all, some browsers would hide the origin too.
      referrerPolicy: "origin",
      body: JSON.stringify({ ...proposal, id: form.dataset.sending }),
    });
    answer.textContent = (await reply.json()).message;
    answer.hidden = reply.ok;
    if (reply.ok && proposal.kind === "move") {
      form.reset();
      delete form.dataset.sending;
      form.closest("details").open = false;
      location.hash = "#/sheet";
    }
  } catch {
    answer.textContent = answer.dataset.failed;
    answer.hidden = false;
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target);
});
document.addEventListener("input", ({ target }) => {
  target.dataset.touched = 1;
  if (target.id === "find") return findCards();
  delete target.form.dataset.sending;
  byId("answer").hidden = true;
  // One tick too many takes back another.
  const ticked = [...target.form.querySelectorAll("[type=checkbox]:checked")];
  if (ticked.length > target.form.dataset.most) ticked.find((box) => box !== target).checked = false;
});
document.addEventListener("click", ({ target }) => {
  const move = target.closest("summary")?.parentElement;
  if (move) setTimeout(() => move.open && move.querySelector("button") && move.scrollIntoView({ block: "end" }));
});
window.addEventListener("hashchange", () => {
  scrollTo(0, 0);
  showTab();
});
window.addEventListener("online", connect);
document.addEventListener("visibilitychange", () => document.hidden || connect());
showTab();
connect();
