// Adds a launcher to any page, and the chat in a frame: <script src="…/widget.js" data-bot="default" async></script>
// The launcher stands in a shadow root, so that neither the page's styles nor ours reach the other.

(() => {
  const script = document.currentScript;
  const options = script.dataset;
  const bot = options.bot || "default";
  const side = options.position === "left" ? "left" : "right";
  const address = (path) => new URL(path, script.src);
  const given = ["color", "title", "lang", "theme"].filter((name) => options[name]).map((name) => [name, options[name]]);
  const chatAddress = (path) => address(`chat/${encodeURIComponent(bot)}${path}${new URLSearchParams(given)}`);
  const complain = (problem) => console.error(`[qa-bot] ${problem}`);

  // One object serves every widget on the page. A call names its bot, or goes to the first.
  const qaBot = (window.qaBot ||= {
    widgets: new Map(),
    open: ({ bot, draft } = {}) => withWidget(bot, (widget) => widget.open({ draft, focus: true })),
    ask: (question, { bot } = {}) => withWidget(bot, (widget) => widget.open({ question: `${question}`, focus: true })),
    close: ({ bot } = {}) => withWidget(bot, (widget) => widget.close()),
  });

  async function withWidget(name, action) {
    const known = name ? qaBot.widgets.get(name) : [...qaBot.widgets.values()][0];
    if (!known) return complain(`No widget on this page has data-bot="${name}".`);
    const widget = await known.mounted;
    if (widget) action(widget);
  }

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  /** Ask the bot how to look, and whether this site may show it. */
  async function fetchLook() {
    try {
      const response = await fetch(chatAddress("/launcher?"), { credentials: "omit" });
      const look = await response.json();
      look.problems.forEach(complain);
      return look.allowed && look;
    } catch {
      const { origin } = address("");
      complain(`Cannot reach ${origin}. A Content-Security-Policy must allow it in script-src, style-src, connect-src and frame-src.`);
    }
  }

  function mount(look, place) {
    const launcher = element("button", { type: "button", className: "launcher", title: look.title });
    const frame = element("iframe", { className: "panel", title: look.title });
    const box = element("div", { className: `widget ${side}`, lang: look.locale, hidden: true }, launcher, frame);
    const stylesheet = element("link", { rel: "stylesheet", href: address("static/chat/widget.css") });
    const host = element("qa-bot-widget");
    const variables = { color: look.color, ink: look.ink, place, z: options.zIndex };
    for (const [name, value] of Object.entries(variables)) box.style.setProperty(`--qa-${name}`, value ?? "initial");

    const isOpen = () => box.classList.contains("open");
    const loaded = new Promise((resolve) => {
      addEventListener("message", ({ source, data }) => {
        if (source !== frame.contentWindow) return;
        if (data.qaBot === "ready") resolve(box.classList.add("ready"));
        if (data.qaBot === "close") close();
      });
    });

    function show(shown) {
      box.classList.toggle("open", shown);
      launcher.setAttribute("aria-expanded", shown);
      launcher.setAttribute("aria-label", `${shown ? look.close : look.open}: ${look.title}`);
    }

    async function open(command) {
      dispatchEvent(new CustomEvent("qa-bot:open", { detail: { bot } }));
      // The chat loads only for visitors who open it, and loads again if that failed.
      if (!isOpen() && !box.classList.contains("ready")) frame.src = chatAddress("?embedded&");
      show(true);
      await loaded;
      if (command.focus && isOpen()) frame.focus();
      frame.contentWindow.postMessage({ qaBot: "open", ...command }, address("").origin);
    }

    function close() {
      if (!isOpen()) return;
      show(false);
      launcher.focus();
    }

    show(false);
    launcher.addEventListener("click", () => (isOpen() ? close() : open({ focus: true })));
    addEventListener("qa-bot:open", ({ detail }) => detail.bot !== bot && show(false));
    host.dataset.bot = bot;
    host.attachShadow({ mode: "open" }).append(stylesheet, box);
    document.body.append(host);

    return new Promise((resolve) => {
      stylesheet.onerror = () => complain(`Cannot load ${stylesheet.href}. A Content-Security-Policy must allow it in style-src.`);
      stylesheet.onload = () => {
        box.hidden = false;
        resolve({ open, close });
        if ("open" in options) open({});
        dispatchEvent(new CustomEvent("qa-bot:ready", { detail: { bot } }));
      };
    });
  }

  async function start(place) {
    const look = await fetchLook();
    if (document.readyState === "loading") await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    return look && mount(look, place);
  }

  if (qaBot.widgets.has(bot)) return;
  const place = [...qaBot.widgets.values()].filter((widget) => widget.side === side).length;
  qaBot.widgets.set(bot, { side, mounted: start(place) });
})();
