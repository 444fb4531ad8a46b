"use strict";
// A TV of 2021 must be able to run this, so it keeps to the JavaScript of 2017.
const language = document.documentElement.lang;
const address = (path) => `${location.pathname}/${path}?lang=${language}`;
const byId = (id) => document.getElementById(id);
const all = (selector, within) => Array.from((within || document).querySelectorAll(selector));
const SEND_MS = 8000;

// By a form's id: what the player has entered and not sent, and the id that it will be sent under.
const typed = {};
const idOf = (form) => form.getAttribute("id");
const fieldsOf = (form) => all("input:not([type=hidden]), select", form);
const isTick = (field) => field.type === "radio" || field.type === "checkbox";

function valuesOf(form) {
  const values = {};
  new FormData(form).forEach((value, name) => {
    if (name === "options") values.options = (values.options || []).concat(value || []);
    else if (value !== "") values[name] = value;
  });
  return values;
}

function fill(form, values, blankIsChosen) {
  const places = {};
  for (const field of fieldsOf(form)) {
    const given = [].concat(values[field.name] === undefined ? [] : values[field.name]).map(String);
    if (isTick(field)) {
      field.checked = given.includes(field.value) || (!field.value && !given.length && blankIsChosen(field));
      continue;
    }
    places[field.name] = (places[field.name] || 0) + 1;
    const value = given[places[field.name] - 1] || "";
    if (field.value !== value) field.value = value;
    // Whoever was chosen stays chosen, so that the blow does not go to someone else.
    if (field.selectedIndex === -1 && value) field.add(new Option(field.dataset.gone, value, false, true));
  }
}

const receipts = () => all(".receipt").map((each) => Object.assign({}, each.dataset, { body: JSON.parse(each.dataset.body) }));

// A correction or a failed try must not be sent afresh once what it was for has been settled.
const isOvertaken = (own, waiting, turn) => (own.corrects && !waiting) || (own.triedAt && own.triedAt !== turn);

// Each form shows what is being entered, or else what waits for the GM, and says which.
function showForms() {
  const arrived = receipts();
  for (const form of all("form")) {
    const id = idOf(form);
    if (typed[id] && arrived.some((each) => each.body.id === typed[id].id)) {
      delete typed[id];
      say("", "");
    }
    const keys = all("[type=hidden]:not([name=turn])", form);
    const isIts = (each) => keys.length && keys.every((key) => String(each.body[key.name] || "") === key.value);
    const waiting = arrived.find((each) => each.verdict === "sent" && isIts(each));
    const turn = form.elements.turn && form.elements.turn.value;
    if (typed[id] && isOvertaken(typed[id], waiting, turn)) {
      delete typed[id];
      say(byId("answer").dataset.overtaken, "weak");
    }
    const own = typed[id];
    if (own && waiting) own.corrects = true;
    if (own) fill(form, own.values, (field) => own.blanks.includes(field.name));
    else if (waiting) fill(form, waiting.body, () => true);
    else if (form.dataset.state) form.reset();
    const now = valuesOf(form);
    const isAsSent = waiting && fieldsOf(form).every(({ name }) => String(now[name] || "") === String(waiting.body[name] || ""));
    form.dataset.state = isAsSent ? "sent" : waiting ? "changed" : own ? "unsent" : "";
  }
}

function remember(form) {
  const blanks = fieldsOf(form).filter((field) => field.checked && !field.value).map((field) => field.name);
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  typed[idOf(form)] = { values: valuesOf(form), blanks, id };
}

function post(path, body) {
  const stopper = new AbortController();
  setTimeout(() => stopper.abort(), SEND_MS);
  return fetch(address(path), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    // With no referrer at all, some browsers would hide the origin too.
    referrerPolicy: "origin",
    signal: stopper.signal,
    body: JSON.stringify(body),
  });
}

function markSeen(read) {
  const verdicts = {};
  for (const each of read) if (each.verdict !== "sent") verdicts[each.id] = each.verdict;
  if (Object.keys(verdicts).length) post("seen", verdicts).catch(() => null);
}

function say(text, tone) {
  Object.assign(byId("answer"), { textContent: text, className: tone, hidden: !text });
}

// A form keeps its id until it is changed, so a second tap is known for a repeat.
async function send(form) {
  if (!typed[idOf(form)]) remember(form);
  const own = typed[idOf(form)];
  const read = receipts();
  say(byId("answer").dataset.sending, "cool");
  try {
    const reply = await post("suggest", Object.assign(valuesOf(form), { id: own.id }));
    const answer = await reply.json();
    say(reply.ok ? "" : answer.message, "bad refused");
    if (!reply.ok) return;
    markSeen(read);
    if ("closes" in form.dataset && !form.closest(".asks")) {
      byId(idOf(form)).closest("details").open = false;
      location.hash = "#/sheet";
    }
  } catch (error) {
    own.triedAt = valuesOf(form).turn;
    if (typed[idOf(form)] === own) say(byId("answer").dataset.failed, "bad");
    else say("", "");
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target);
});
document.addEventListener("input", ({ target }) => {
  const form = target.form;
  if (!form) return;
  say("", "");
  // One tick too many takes back another.
  const ticked = fieldsOf(form).filter((field) => field.checked && field !== target);
  const most = "one" in form.dataset ? 1 : form.dataset.most;
  if (target.checked && ticked.length >= most) ticked[0].checked = false;
  remember(form);
  showForms();
});
document.addEventListener("click", ({ target }) => {
  if (target.matches(".seen")) markSeen([target.closest(".receipt").dataset]);
});
