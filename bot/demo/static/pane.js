// The channel or the DMs: a log of messages and the box to type in.
export class Pane {
  #shown = new Map(); // message id -> { html, node }
  #commands = {};
  #pressing = new Set(); // custom ids that await their answer

  /** `send(path, fields)` resolves to a refusal, or to "" once the action is done. */
  constructor(name, label, send) {
    this.name = name;
    this.root = document.getElementById(name);
    this.root.append(document.getElementById("pane").content.cloneNode(true));
    this.tab = document.querySelector(`.tabs a[href="#${name}"]`);
    this.log = this.root.querySelector(".log");
    this.menu = this.root.querySelector(".commands");
    this.refusal = this.root.querySelector(".refusal");
    this.input = this.root.querySelector("[name=text]");
    this.input.ariaLabel = label;
    this.input.placeholder = `${label}, or type /`;
    this.input.value = sessionStorage[name] ?? "";
    this.send = send;
    this.#listen();
  }

  /** Only a message that changed is touched, so an open menu or a scroll position is left alone. */
  show({ messages, commands }) {
    this.#commands = commands;
    const before = this.#shown;
    this.#shown = new Map();
    let previous = null;
    for (const { id, html } of messages) {
      const old = before.get(id);
      const node = old?.html === html ? old.node : parse(html);
      if (!old) this.tab.classList.add("unread");
      if (!node.isConnected) previous ? previous.after(node) : this.log.prepend(node);
      this.#shown.set(id, { html, node });
      previous = node;
    }
    for (const [id, { node }] of before) if (this.#shown.get(id)?.node !== node) node.remove();
  }

  showNewest() {
    this.log.parentElement.scrollTop = 0;
  }

  setOpen(open) {
    if (open || this.tab.classList.contains("open")) this.tab.classList.remove("unread");
    for (const part of [this.root, this.tab]) part.classList.toggle("open", open);
  }

  #listen() {
    const picker = this.root.querySelector("[type=file]");
    const sendFile = (event, file) => {
      if (!file) return;
      event.preventDefault();
      this.#act("say", { file });
    };
    this.root.querySelector(".attach").addEventListener("click", () => picker.click());
    picker.addEventListener("change", (event) => {
      sendFile(event, picker.files[0]);
      picker.value = "";
    });
    this.root.addEventListener("paste", (event) => sendFile(event, event.clipboardData.files[0]));
    this.root.addEventListener("dragover", (event) => event.preventDefault());
    this.root.addEventListener("drop", (event) => sendFile(event, event.dataTransfer.files[0]));
    this.input.addEventListener("input", () => {
      this.refusal.textContent = "";
      this.#type(this.input.value);
    });
    this.input.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#say(this.input.value);
    });
    this.log.addEventListener("click", ({ target }) => target.matches("button") && this.#press(target, ""));
    this.log.addEventListener("change", ({ target }) => this.#press(target, target.value));
  }

  async #press(control, choice) {
    const message = control.closest(".message").dataset.id;
    const id = control.dataset.control;
    if (this.#pressing.has(id)) return;
    this.#pressing.add(id);
    await this.#act("press", { message, control: id, choice });
    this.#pressing.delete(id);
    if (choice) control.value = ""; // Otherwise the same choice could not be made again.
  }

  async #say(text) {
    this.#type("");
    const done = await this.#act("say", { text });
    if (!done && !this.input.value) this.#type(text);
  }

  async #act(path, fields) {
    const refusal = await this.send(path, { pane: this.name, ...fields });
    this.refusal.textContent = refusal;
    if (!refusal) this.showNewest();
    return !refusal;
  }

  #type(text) {
    if (this.input.value !== text) this.input.value = text;
    sessionStorage[this.name] = text;
    const fits = ([name]) => text.startsWith("/") && name.includes(text.slice(1).toLowerCase());
    this.menu.replaceChildren(...Object.entries(this.#commands).filter(fits).map((entry) => this.#offer(...entry)));
    this.menu.hidden = !this.menu.children.length;
  }

  #offer(name, description) {
    const offer = parse('<button type="button"><b></b><span class="small"></span></button>');
    offer.firstChild.textContent = `/${name}`;
    offer.lastChild.textContent = description;
    offer.addEventListener("click", () => this.#say(`/${name}`));
    return offer;
  }
}

/** The HTML is safe to insert, because the server has escaped all text in it. */
function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstChild;
}
