// Everything from the server reaches the page as text nodes, never as HTML.
const $ = (id) => document.getElementById(id);
const TAGS = { bold: "b", italic: "i", code: "code", blockquote: "blockquote", expandable_blockquote: "blockquote" };
const drawn = new Map(); // message id → { source, node }
const opened = new Set(); // ids of the messages whose quote is open
let replyTo = null;
let toastTimer;

const where = () => `me=${$("me").value || 0}&chat=${$("chat").value}`;

/** @param {string} tag @param {string} [className] @param {...(Node|string)} children */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`${path}?${where()}`, { method: "POST", headers, body: JSON.stringify(body) });
  return response.ok ? response.json() : {};
}

function plain(text) {
  return text.split(/((?<!\S)\/[a-z_]+(?:@\w+)?)/).map((part, index) => {
    if (index % 2 === 0) return part;
    const command = element("span", "link command", part);
    command.onclick = (event) => { event.stopPropagation(); say(part); };
    return command;
  });
}

/** Words the time left as a client does. @param {HTMLElement} node */
function countDown(node) {
  const seconds = Math.round(Number(node.dataset.unix) - Date.now() / 1000);
  const far = Math.abs(seconds) > 120;
  const words = new Intl.RelativeTimeFormat("uk", { style: "short" });
  node.textContent = words.format(far ? Math.round(seconds / 60) : seconds, far ? "minute" : "second");
}

/**
 * Entities come outermost first, with offsets in UTF-16 units, as JavaScript counts too.
 * @param {{id: number, text: string}} message @param {object[]} entities @param {number} start @param {number} end
 * @returns {(Node|string)[]}
 */
function formatted(message, entities, start, end) {
  const nodes = [], { id, text } = message;
  while (entities.length && entities[0].offset < end) {
    const { type, offset, length, unix_time: unix } = entities.shift();
    const words = text.slice(offset, offset + length);
    const inner = type === "code" ? [words] : formatted(message, entities, offset, offset + length);
    const node = element(TAGS[type] ?? "span", TAGS[type] ? "" : "link", ...inner);
    if (node.tagName === "BLOCKQUOTE") {
      node.classList.toggle("open", opened.has(id));
      node.onclick = () => (node.classList.toggle("open") ? opened.add(id) : opened.delete(id));
    } else if (type === "code" && words.startsWith("/")) {
      // Telegram would copy it; here it is sent whole.
      node.className = "command";
      node.onclick = (event) => { event.stopPropagation(); say(words); };
    } else if (unix) {
      node.dataset.unix = unix;
      countDown(node);
    }
    nodes.push(...plain(text.slice(start, offset)), node);
    start = offset + length;
  }
  return [...nodes, ...plain(text.slice(start, end))];
}

function key(message, button) {
  const node = element("button", button.style, button.text);
  node.onclick = async () => {
    if (button.url) return show({ text: "Це посилання, і працює воно лише в Telegram." });
    show(await post("tap", { id: message.id, data: button.callback_data }));
  };
  return node;
}

function draw(message) {
  const reply = element("button", "", "↩");
  reply.ariaLabel = "Відповісти";
  reply.onclick = () => { setReply(message); $("text").focus(); };
  const bubble = element("div", "bubble", element("div", "name", message.name, reply));
  if (message.quote) bubble.append(element("div", "quote", `${message.quote.name}: ${message.quote.text}`));
  if (message.photo) {
    const picture = element("img");
    picture.alt = "Картинка від бота";
    picture.src = `photo?${where()}&id=${message.id}`;
    picture.onload = toBottom;
    bubble.append(picture);
  }
  if (message.file) {
    const file = element("a", "", "📎 gopnichky.json");
    file.href = `photo?${where()}&id=${message.id}`;
    file.target = "_blank";
    bubble.append(element("div", "", file));
  }
  bubble.append(...formatted(message, [...message.entities], 0, message.text.length));
  const rows = message.keyboard.map((row) => element("div", "keys", ...row.map((button) => key(message, button))));
  return element("article", message.own ? "own" : "", bubble, ...rows);
}

function show({ text, alert }) {
  if (!text) return;
  if (alert) {
    $("alert").querySelector("p").textContent = text;
    return $("alert").showModal();
  }
  Object.assign($("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { $("toast").hidden = true; }, 2500);
}

function setReply(message) {
  replyTo = message?.id;
  Object.assign($("replying"), { textContent: `↩ ${message?.name} ✕`, hidden: !message });
}

async function say(text) {
  const body = { text, replyTo };
  setReply(null);
  await post("say", body);
  await refresh();
  toBottom();
}

function toBottom() {
  $("messages").scrollTop = $("messages").scrollHeight;
}

async function refresh() {
  const asked = where();
  const state = await (await fetch(`state?${asked}`)).json();
  if (asked !== where()) return;
  $("title").textContent = state.title;
  if (!$("me").options.length) {
    state.members.forEach((member, index) => $("me").add(new Option(member.name + (member.admin ? " (адмін)" : ""), index)));
    $("crowd").checked = state.crowd > 0;
    if (state.crowd) $("size").value = state.crowd;
    $("me").value = sessionStorage.getItem("me") ?? 0;
    return $("me").onchange();
  }
  const list = $("messages");
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < 80;
  for (const [id, { node }] of drawn) {
    if (!state.messages.some((message) => message.id === id)) { node.remove(); drawn.delete(id); }
  }
  for (const message of state.messages) {
    const source = JSON.stringify(message), old = drawn.get(message.id);
    if (old?.source === source) continue;
    const node = draw(message);
    if (old) old.node.replaceWith(node); else list.append(node);
    drawn.set(message.id, { source, node });
    if (following) toBottom();
  }
}

const tellCrowd = () => post("crowd", { size: $("crowd").checked ? Number($("size").value) : 0 });

$("crowd").onchange = $("size").onchange = tellCrowd;
$("me").onchange = $("chat").onchange = () => {
  sessionStorage.setItem("me", $("me").value);
  drawn.clear();
  opened.clear();
  $("messages").replaceChildren();
  $("others").hidden = $("chat").value === "private";
  setReply(null);
  tellCrowd();
};
$("replying").onclick = () => setReply(null);
$("composer").onsubmit = (event) => {
  event.preventDefault();
  if ($("text").value.trim()) say($("text").value.trim());
  $("text").value = "";
};

(async function watch() {
  await refresh().catch(() => show({ text: "Немає зв’язку: демо зупинено." }));
  document.querySelectorAll("[data-unix]").forEach(countDown);
  setTimeout(watch, 200);
})();
