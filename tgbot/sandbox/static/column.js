// One chat: its messages, its pop-ups and the box to type in.
import { colour, element, renderMessage } from "./message.js";

export async function post(action, body) {
  const response = await fetch(`/page/${action}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export class Column {
  constructor(revealPrivateChat) {
    this.root = document.querySelector("#column").content.firstElementChild.cloneNode(true);
    this.revealPrivateChat = revealPrivateChat;
    this.rendered = new Map();
    this.input = this.part("input");
    this.scroller = this.part(".scroller");

    this.part("form").onsubmit = async (event) => {
      event.preventDefault();
      const text = this.input.value;
      if (!text.trim()) return;
      this.input.value = "";
      if (!(await this.say(text))) this.input.value ||= text;
    };
    this.input.oninput = () => this.showMenu(/^\/\w*$/.test(this.input.value), this.input.value.slice(1));
    this.part(".menu-toggle").onclick = () => this.showMenu(this.part(".menu").hidden);
    this.part(".open").onclick = () => (this.chat.isGroup ? this.act("bot", {}) : this.say("/start"));
    this.part(".alert button").onclick = () => (this.part(".alert").hidden = true);
    this.root.onkeydown = (event) => {
      if (event.key === "Escape") this.part(".alert").hidden = this.part(".menu").hidden = true;
    };
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  get actor() {
    return this.chat.people.find((person) => person.id === this.actorId) ?? this.chat.people[0];
  }

  show(chat, bot) {
    const { scrollHeight, scrollTop, clientHeight } = this.scroller;
    const wasAtEnd = scrollHeight - scrollTop - clientHeight < 30;
    this.chat = chat;
    this.bot = bot;
    this.showFrame();
    this.showActors();
    this.showMessages();
    if (wasAtEnd) this.scrollToEnd();
  }

  showFrame() {
    const { chat, bot } = this;
    this.root.setAttribute("aria-label", chat.title);
    this.root.classList.toggle("group", chat.isGroup);
    this.part("h2").textContent = chat.title;
    this.part(".avatar").textContent = [...chat.title][0];
    this.part(".avatar").className = `avatar ${colour(chat.id)}`;
    this.part(".subtitle").textContent = chat.isGroup
      ? `group · ${chat.people.length + chat.open} members`
      : [`private chat with ${bot.first_name}`, this.actor.language].filter(Boolean).join(" · ");
    this.part(".description").textContent = chat.description ?? "";
    this.part(".description").hidden = !chat.description || chat.messages.length > 0;
    this.part(".open").textContent = chat.isGroup ? `Add ${bot.first_name} to the group` : "Start";
    this.part(".open").hidden = chat.open;
    this.part("form").hidden = !chat.open && !chat.isGroup;
  }

  showActors() {
    const signature = JSON.stringify([this.chat.people, this.actor?.id]);
    if (signature === this.shownActors) return;
    this.shownActors = signature;
    this.input.placeholder = `Message as ${this.actor?.name ?? "nobody"}`;
    const chips = this.chat.people.map((person) => {
      const chip = element("button", colour(person.id), person.name);
      chip.setAttribute("aria-pressed", person === this.actor);
      chip.onclick = () => {
        this.actorId = person.id;
        this.showActors();
        this.showMenu(false);
      };
      return chip;
    });
    this.part(".actors").replaceChildren(element("span", "", "Act as"), ...chips);
    this.part(".actors").hidden = !this.chat.isGroup;
  }

  // Unchanged messages keep their nodes, and with them the selection and the scroll position.
  showMessages() {
    const keys = new Set(this.chat.messages.map((message) => message.key));
    for (const [key, { node }] of this.rendered) {
      if (keys.has(key)) continue;
      node.remove();
      this.rendered.delete(key);
    }
    let previous = null;
    for (const message of this.chat.messages) {
      const signature = JSON.stringify(message);
      const old = this.rendered.get(message.key);
      if (old?.signature !== signature) {
        const node = renderMessage(message, {
          tap: (button, key) => this.tap(message, button, key),
          command: (command) => this.command(command),
        });
        if (old) old.node.replaceWith(node);
        else if (previous) previous.after(node);
        else this.part(".messages").prepend(node);
        this.rendered.set(message.key, { signature, node });
      }
      previous = this.rendered.get(message.key).node;
    }
  }

  showMenu(open, prefix = "") {
    const entries = (this.actor?.menu ?? []).filter(([name]) => open && name.startsWith(prefix));
    const rows = entries.map(([name, description]) => {
      const row = element("button", "", element("b", "", `/${name}`), element("span", "", description));
      row.onclick = () => {
        if (this.input.value.startsWith("/")) this.input.value = "";
        this.command(`/${name}`);
      };
      return row;
    });
    this.part(".menu").replaceChildren(...rows);
    this.part(".menu").hidden = rows.length === 0;
  }

  async act(action, details) {
    try {
      return await post(action, { person: this.actor?.id, chat: this.chat.id, ...details });
    } catch (error) {
      this.toast(error.message);
      return null;
    }
  }

  say(text) {
    this.showMenu(false);
    this.scrollToEnd();
    return this.act("say", { text });
  }

  command(command) {
    this.say(this.chat.isGroup && !command.includes("@") ? `${command}@${this.bot.username}` : command);
  }

  async tap(message, button, key) {
    const actor = this.actor;
    key.classList.add("waiting");
    const answer = await this.act("tap", { message: message.key, button });
    key.classList.remove("waiting");
    if (!answer) return;
    if (answer.opensBot) this.revealPrivateChat(actor.id);
    else if (answer.url) this.toast(`This would open ${answer.url}`);
    if (answer.text && answer.alert) this.alert(answer.text);
    else if (answer.text) this.toast(answer.text);
  }

  toast(text) {
    const toast = this.part(".toast");
    toast.textContent = text;
    toast.hidden = false;
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => (toast.hidden = true), 4000);
  }

  alert(text) {
    this.part(".alert p").textContent = text;
    this.part(".alert").hidden = false;
    this.part(".alert button").focus();
  }

  scrollToEnd() {
    this.scroller.scrollTop = this.scroller.scrollHeight;
  }

  reveal() {
    this.root.scrollIntoView({ behavior: "smooth", block: "nearest", inline: "nearest" });
    this.root.animate({ boxShadow: ["0 0 0 4px #3390ec", "0 0 0 4px transparent"] }, 1200);
  }
}
