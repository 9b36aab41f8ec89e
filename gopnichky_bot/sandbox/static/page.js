// Everything from the server reaches the page as text nodes, never as HTML.

/**
 * @typedef {{type: string, offset: number, length: number, unix_time?: number}} Entity
 * @typedef {{text: string, style?: string, callback_data?: string, url?: string}} Key
 * @typedef {object} Message
 * @property {number} id
 * @property {string} name
 * @property {boolean} own
 * @property {string} text
 * @property {Entity[]} entities
 * @property {Key[][]} keyboard
 * @property {boolean} photo
 * @property {boolean} file
 * @property {{name: string, text: string} | null} quote
 * @typedef {object} State
 * @property {string} title
 * @property {{name: string, admin: boolean}[]} members
 * @property {number} crowd
 * @property {Message[]} messages
 */

/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [me, chat, size] = /** @type {HTMLSelectElement[]} */ (["me", "chat", "size"].map($));
const [crowd, typed] = /** @type {HTMLInputElement[]} */ (["crowd", "text"].map($));
/** @type {Record<string, "b" | "i" | "code" | "blockquote" | undefined>} */
const TAGS = {
  bold: "b",
  italic: "i",
  code: "code",
  blockquote: "blockquote",
  expandable_blockquote: "blockquote",
};
const LINK_IN_TELEGRAM = "Це посилання, і працює воно лише в Telegram.";
const SHARED = "Надіслано в групу. Обери вгорі іншу людину й відкрий посилання.";
const ROOMY = matchMedia("(min-width: 860px)");
/** @type {Map<number, {source: string, node: HTMLElement}>} */
const drawn = new Map();
/** The messages whose quote is open. @type {Set<number>} */
const opened = new Set();
/** @type {number | undefined} */
let replyTo;
let toastTimer = 0;
let tableLink = "";

const where = () => `me=${me.value || 0}&chat=${chat.value}`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} [className] @param {...(Node|string)} children
 */
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), className ? { className } : {});
  node.append(...children);
  return node;
}

/** @param {string} path @param {object} body */
async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`${path}?${where()}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  return response.ok ? response.json() : {};
}

/** Telegram would copy an example; here it is sent whole. @param {HTMLElement} node @param {string} words */
function sends(node, words) {
  node.classList.add("command");
  node.onclick = (event) => {
    event.stopPropagation();
    say(words);
  };
  return node;
}

/** @param {string} text */
const plain = (text) =>
  text
    .split(/((?<!\S)\/[a-z_]+(?:@\w+)?|https:\/\/t\.me\/\S+)/)
    .map((part, index) => (index % 2 ? linked(part) : part));

/** @param {string} words A command or a link. */
function linked(words) {
  const node = element("span", "link", words);
  if (words.startsWith("/")) return sends(node, words);
  return Object.assign(node, { className: "link command", onclick: () => follow(words) });
}

/** Opens a `t.me` link as Telegram would. @param {string} url */
async function follow(url) {
  if (url.startsWith("https://t.me/share/url")) {
    await post("share", { url });
    show({ text: SHARED });
    chat.value = "group";
  } else if ((await post("follow", { url })).followed) chat.value = "private";
  else return show({ text: LINK_IN_TELEGRAM });
  changeSeat();
}

/** Words the time left as a client does. @param {Element} node */
function countDown(node) {
  const seconds = Math.round(Number(node.getAttribute("data-unix")) - Date.now() / 1000);
  const far = Math.abs(seconds) > 120;
  const words = new Intl.RelativeTimeFormat("uk", { style: "short" });
  node.textContent = words.format(
    far ? Math.round(seconds / 60) : seconds,
    far ? "minute" : "second",
  );
}

/**
 * Entities come outermost first, with offsets in UTF-16 units, as JavaScript counts too.
 * @param {Message} message @param {Entity[]} entities @param {number} start @param {number} end
 * @returns {(Node|string)[]}
 */
function formatted(message, entities, start, end) {
  const nodes = [];
  const { id, text } = message;
  while (entities.length && entities[0].offset < end) {
    const [{ type, offset, length, unix_time: unix }] = entities.splice(0, 1);
    const words = text.slice(offset, offset + length);
    const inner = type === "code" ? [words] : formatted(message, entities, offset, offset + length);
    const node = element(TAGS[type] ?? "span", TAGS[type] ? "" : "link", ...inner);
    if (node.tagName === "BLOCKQUOTE") {
      node.classList.toggle("open", opened.has(id));
      node.onclick = () => (node.classList.toggle("open") ? opened.add(id) : opened.delete(id));
    } else if (type === "code" && words.startsWith("/")) {
      sends(node, words);
    } else if (unix) {
      node.dataset.unix = String(unix);
      countDown(node);
    }
    nodes.push(...plain(text.slice(start, offset)), node);
    start = offset + length;
  }
  return [...nodes, ...plain(text.slice(start, end))];
}

/** As the chosen member, by default from the profile. False if it is no Mini App. @param {Key} [button] */
async function openTable(button) {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  const { address } = await post("launch", { button, dark });
  if (!address) return false;
  if (button) tableLink = JSON.stringify(button);
  $("app").replaceChildren(Object.assign(element("iframe"), { src: address, title: "Стіл" }));
  return true;
}

/** @param {Message} message @param {Key} button */
function key(message, button) {
  const node = element("button", button.style, button.text);
  node.onclick = async () => {
    if (button.callback_data) {
      const answer = await post("tap", { id: message.id, data: button.callback_data });
      if (answer.url) follow(answer.url);
      else show(answer);
    } else if (button.url?.startsWith("http://127.0.0.1")) open(button.url, "_blank", "noopener");
    else if (!(await openTable(button))) follow(button.url ?? "");
  };
  return node;
}

/** @param {Message} message */
function draw(message) {
  const reply = element("button", "", "↩");
  reply.ariaLabel = "Відповісти";
  reply.onclick = () => {
    setReply(message);
    typed.focus();
  };
  const bubble = element("div", "bubble", element("div", "name", message.name, reply));
  const attached = `photo?${where()}&id=${message.id}`;
  if (message.quote)
    bubble.append(element("div", "quote", `${message.quote.name}: ${message.quote.text}`));
  if (message.photo) {
    bubble.append(
      Object.assign(element("img"), { alt: "Картинка від бота", src: attached, onload: toBottom }),
    );
  }
  if (message.file) {
    const file = Object.assign(element("a", "", "📎 gopnichky.json"), {
      href: attached,
      target: "_blank",
    });
    bubble.append(element("div", "", file));
  }
  bubble.append(...formatted(message, [...message.entities], 0, message.text.length));
  const rows = message.keyboard.map((row) =>
    element("div", "keys", ...row.map((button) => key(message, button))),
  );
  return element("article", message.own ? "own" : "", bubble, ...rows);
}

/** @param {{text?: string, alert?: boolean}} answer */
function show({ text, alert }) {
  if (!text) return;
  if (alert) {
    $("alert").children[0].textContent = text;
    return /** @type {HTMLDialogElement} */ ($("alert")).showModal();
  }
  Object.assign($("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => Object.assign($("toast"), { hidden: true }), 2500);
}

/** @param {Message} [message] */
function setReply(message) {
  replyTo = message?.id;
  Object.assign($("replying"), { textContent: `↩ ${message?.name} ✕`, hidden: !message });
}

/** @param {string} text */
async function say(text) {
  const body = { text, replyTo };
  setReply();
  await post("say", body);
  await refresh();
  toBottom();
}

function toBottom() {
  $("messages").scrollTop = $("messages").scrollHeight;
}

async function refresh() {
  const asked = where();
  /** @type {State} */
  const state = await (await fetch(`state?${asked}`)).json();
  if (asked !== where()) return;
  $("title").textContent = state.title;
  if (!me.options.length) {
    me.append(
      ...state.members.map(
        ({ name, admin }, index) => new Option(name + (admin ? " (адмін)" : ""), String(index)),
      ),
    );
    crowd.checked = state.crowd > 0;
    if (state.crowd) size.value = String(state.crowd);
    me.value = sessionStorage.getItem("me") ?? "0";
    return changeSeat();
  }
  const list = $("messages");
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < 80;
  for (const [id, { node }] of drawn) {
    if (!state.messages.some((message) => message.id === id) && drawn.delete(id)) node.remove();
  }
  for (const message of state.messages) {
    const [source, old] = [JSON.stringify(message), drawn.get(message.id)];
    if (old?.source === source) continue;
    const node = draw(message);
    if (old) old.node.replaceWith(node);
    else list.append(node);
    drawn.set(message.id, { source, node });
    if (following) toBottom();
  }
  const link = state.messages
    .flatMap((x) => x.keyboard.flat())
    .find((x) => x.text.endsWith("Відкрити стіл"));
  if (ROOMY.matches && link && JSON.stringify(link) !== tableLink) await openTable(link);
}

const tellCrowd = () => post("crowd", { size: crowd.checked ? Number(size.value) : 0 });

function changeSeat() {
  sessionStorage.setItem("me", me.value);
  drawn.clear();
  opened.clear();
  tableLink = "";
  $("app").replaceChildren();
  $("messages").replaceChildren();
  $("others").hidden = chat.value === "private";
  setReply();
  tellCrowd();
}

crowd.onchange = size.onchange = tellCrowd;
me.onchange = chat.onchange = changeSeat;
$("close").onclick = () => $("app").replaceChildren();
$("profile").onclick = () => openTable();
$("back").onclick = () =>
  frames[0].postMessage(JSON.stringify({ eventType: "back_button_pressed" }), "*");
addEventListener("message", ({ source, data }) => {
  if (source !== frames[0]) return;
  const { eventType, eventData } = JSON.parse(data);
  if (eventType === "web_app_setup_back_button") $("back").hidden = !eventData.is_visible;
  if (eventType === "web_app_open_tg_link") follow(`https://t.me${eventData.path_full}`);
  if (eventType === "web_app_request_write_access") post("allow", {});
});
$("replying").onclick = () => setReply();
$("composer").onsubmit = (event) => {
  event.preventDefault();
  if (typed.value.trim()) say(typed.value.trim());
  typed.value = "";
};

(async function watch() {
  await refresh().catch(() => show({ text: "Немає зв’язку: демо зупинено." }));
  document.querySelectorAll("[data-unix]").forEach(countDown);
  setTimeout(watch, 200);
})();
