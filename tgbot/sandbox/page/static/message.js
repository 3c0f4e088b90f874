// Draws one message. Text only ever enters the page as text nodes.
import { dateOf, relative, timeOf } from "./clock.js";

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
  expandable_blockquote: "blockquote",
};

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export const colour = (id) => `colour-${Math.abs(id) % 8}`;

// Entities come sorted, outer ones first, and count UTF-16 units just as JavaScript does.
function formatted(text, entities, start, end, zone, actions) {
  const nodes = [];
  while (entities.length && entities[0].offset < end) {
    const entity = entities.shift();
    const from = Math.max(entity.offset, start);
    const to = Math.min(entity.offset + entity.length, end);
    if (to <= from) continue;
    const node = element(TAGS[entity.type] ?? "span", entity.type, ...formatted(text, entities, from, to, zone, actions));
    if (entity.type === "bot_command") node.onclick = () => actions.command(node.textContent);
    if (entity.type === "spoiler") node.onclick = () => node.classList.remove("spoiler");
    if (entity.type === "text_link" || entity.type === "url") {
      node.title = entity.url ?? node.textContent;
      node.tabIndex = 0;
      node.setAttribute("role", "link");
      node.onclick = () => actions.open(node.title);
      node.onkeydown = (event) => event.key === "Enter" && node.click();
    }
    // Telegram shows each reader their own time in place of the text.
    if (entity.date_time_format === "r") node.textContent = relative((node.dataset.since = entity.unix_time));
    else if (entity.date_time_format) node.textContent = `${dateOf(entity.unix_time, zone)}, ${timeOf(entity.unix_time, zone)}`;
    nodes.push(text.slice(start, from), node);
    start = to;
  }
  return [...nodes, text.slice(start, end)];
}

function attachment(file) {
  const url = `/page/files/${file.file_id}`;
  if (file.kind === "photo") {
    return Object.assign(element("img"), { src: url, alt: "Photo", width: file.width, height: file.height });
  }
  const size = element("small", "", `${Math.ceil(file.file_size / 1024)} KB`);
  const link = element("a", "document", element("span", "icon", "↓"), element("span", "", file.name, size));
  return Object.assign(link, { href: url, download: file.name });
}

function stamp(message, zone) {
  const node = element("span", "stamp", `${message.deleted ? "deleted · " : message.edited ? "edited " : ""}${timeOf(message.at, zone)}`);
  if (message.kind === "bot") {
    const bell = element("span", message.silent ? "bell silent" : "bell", message.silent ? "🔕" : "🔔");
    bell.title = message.silent ? "Sent silently" : "Sent with a sound";
    node.append(bell);
  }
  return node;
}

function replyButton(actions) {
  const button = element("button", "reply");
  button.title = button.ariaLabel = "Reply";
  button.onclick = actions.reply;
  return button;
}

function keyboardRow(buttons, disabled, actions) {
  const keys = buttons.map((button) => {
    const key = element("button", `key ${button.style ?? ""} ${button.url ? "link" : ""}`, button.text);
    key.title = button.text;
    key.disabled = disabled;
    key.onclick = () => actions.tap(button, key);
    return key;
  });
  return element("div", "row", ...keys);
}

export function renderMessage(message, zone, actions) {
  const deleted = message.deleted ? "deleted" : "";
  if (message.kind === "service") return element("div", `service ${deleted}`, message.text);
  const text = element("div", "text", ...formatted(message.text, [...message.entities], 0, message.text.length, zone, actions));
  text.dir = "auto";
  text.append(stamp(message, zone));
  const author = element("div", `author ${colour(message.kind === "bot" ? 0 : message.authorId)}`, message.author);
  if (message.tag) author.append(element("span", "tag", message.tag));
  const bubble = element("div", "bubble", author);
  if (message.quote) bubble.append(element("blockquote", "quote", message.quote));
  if (message.file) bubble.append(attachment(message.file));
  if (message.location) bubble.append(`📍 ${message.location.latitude}, ${message.location.longitude}`);
  bubble.append(text);
  const rows = message.buttons.map((buttons) => keyboardRow(buttons, message.deleted, actions));
  const classes = `message ${message.kind} ${rows.length ? "with-keys" : ""} ${deleted}`;
  return element("article", classes, bubble, ...rows, message.deleted ? "" : replyButton(actions));
}
