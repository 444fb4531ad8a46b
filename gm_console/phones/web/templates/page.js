const SILENCE_MS = 12000;
const RETRY_MS = 2000;
const GONE_MS = 5000;
const isTv = Boolean(byId("tv"));

// Replace a part, and leave what the player has opened there as it was.
const shown = {};
function replace(id, html) {
  const part = byId(id);
  if (shown[id] === html || !part) return false;
  shown[id] = html;
  const opened = new Map(all("details", part).map((each) => [each.id, each.open]));
  const boxes = () => all(".asks, .shown", part).map((each) => each.id);
  const before = boxes();
  const sought = byId("find") && byId("find").value;
  const focused = part.contains(document.activeElement) && document.activeElement;
  const focusedForm = focused && focused.form;
  const place = focusedForm && fieldsOf(focusedForm).indexOf(focused);
  part.innerHTML = html;
  if (boxes().some((each) => !before.includes(each))) scrollTo(0, 0);
  for (const each of all("details", part)) if (opened.has(each.id)) each.open = opened.get(each.id);
  for (const each of all("img", part)) each.src = address(`pictures/${encodeURIComponent(each.dataset.card)}`) + `&v=${each.dataset.version}`;
  for (const each of all("[data-path]", part)) each.href = address(each.dataset.path);
  if (sought && byId("find")) byId("find").value = sought;
  const form = focusedForm && byId(idOf(focusedForm));
  const field = form ? fieldsOf(form)[place] : focused && focused.id && byId(focused.id);
  if (field) field.focus({ preventScroll: true });
  return true;
}

// The largest letters with which everything is on the TV, found by trying.
function fit() {
  if (!isTv) {
    const covered = `${document.querySelector("footer").offsetHeight + 12}px`;
    document.querySelector("main").style.paddingBottom = document.documentElement.style.scrollPaddingBottom = covered;
    return;
  }
  const tv = byId("tv");
  byId("side").hidden = !byId("tv_stage").firstChild && !byId("tv_foes").firstChild;
  byId("side").classList.toggle("only-foes", !byId("tv_stage").firstChild);
  const overflows = (each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1;
  const fitsAt = (size) => {
    tv.style.fontSize = `${size}px`;
    return !all("#tv, #tv_party, #side, .place").some(overflows);
  };
  let size = Math.min(innerWidth * 0.028, innerHeight * 0.05);
  while (!fitsAt(size) && size > 4) size *= 0.95;
}

// The cards and the recap are fetched only while they are looked at.
async function showTab() {
  const hash = location.hash;
  const [, wanted, inner] = hash.split("/");
  const sections = all("[data-tab]");
  const tab = sections.some((each) => each.dataset.tab === wanted) ? wanted : "sheet";
  for (const each of sections) each.hidden = each.dataset.tab !== tab;
  for (const link of all("nav a")) {
    link.ariaCurrent = link.hash === `#/${tab}` ? "page" : null;
    link.classList.toggle("current", link.hash === `#/${tab}`);
  }
  if (tab !== "cards" && tab !== "recap") return;
  const reply = await fetch(address(inner ? `${tab}/${encodeURIComponent(inner)}` : tab)).catch(() => null);
  const html = reply && reply.ok ? await reply.text() : null;
  if (hash !== location.hash) return;
  if (html !== null) replace(tab, html);
  else if (inner && reply && reply.status === 404) location.replace(`#/${tab}`);
  findCards();
}

function findCards() {
  const fold = (text) => text.toLowerCase().replace(/ё/g, "е").trim();
  const sought = fold(byId("find") ? byId("find").value : "");
  for (const card of all("a.card")) card.hidden = !fold(card.textContent).includes(sought);
}

let stream, watchdog, version;
const cutOff = byId("offline").textContent;
function expect(within, why) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    Object.assign(byId("offline"), { textContent: why || cutOff, hidden: false });
    connect();
  }, within);
}

// A browser has only six connections to a server, so a page that is not in sight keeps none.
function connect() {
  if (stream) stream.close();
  clearTimeout(watchdog);
  version = null;
  if (document.hidden) return;
  const own = (stream = new EventSource(address("events")));
  own.onmessage = (event) => {
    const message = JSON.parse(event.data);
    byId("offline").hidden = true;
    if (version && message.version !== version && all(".refused").length) say("", "");
    const ids = Object.keys(message.parts).filter((id) => replace(id, message.parts[id]));
    if (ids.length) showForms();
    if (ids.length) fit();
    if (message.version !== version) showTab();
    version = message.version;
    expect(SILENCE_MS);
  };
  own.onerror = async () => {
    version = null;
    if (own.readyState !== EventSource.CLOSED) {
      if (!own.hasFailed) expect(RETRY_MS);
      own.hasFailed = true;
      return;
    }
    const reply = await fetch(address("cards")).catch(() => null);
    if (own !== stream) return;
    if (!reply || reply.status !== 404) return expect(reply && !reply.ok ? GONE_MS : RETRY_MS);
    // It goes on trying, since the hero's removal may be undone.
    Object.assign(byId("offline"), { textContent: byId("offline").dataset.gone, hidden: false });
    expect(GONE_MS, byId("offline").dataset.gone);
  };
  expect(SILENCE_MS);
}

document.addEventListener("input", ({ target }) => target.id === "find" && findCards());
document.addEventListener("click", ({ target }) => {
  const move = target.matches("[name=move] > summary, [name=move] > summary *") && target.closest("details");
  if (move) setTimeout(() => move.open && move.querySelector("button") && move.scrollIntoView({ block: move.querySelector(".dice") ? "end" : "nearest" }));
});
window.addEventListener("hashchange", () => {
  for (const each of all(".shown")) each.open = false;
  scrollTo(0, 0);
  showTab();
});
window.addEventListener("resize", fit);
window.addEventListener("online", connect);
document.addEventListener("visibilitychange", connect);
showForms();
fit();
showTab();
connect();
