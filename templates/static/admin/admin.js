// What every page shares. Markup asks for a behaviour with a data attribute.

const sidebar = document.querySelector(".sidebar");

/** Call `act(element, event)` for events of that type in any element that matches, now or later. */
export function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) act(element, event);
  });
}

/** Fetch from the admin. A refusal becomes an Error whose message is for the owner. */
export async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("连接不上服务器，请检查网络后重试。");
  });
  if (response.redirected) throw new Error("登录已过期。请先复制好已填写的内容，再刷新页面。");
  if (response.ok) return response;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  throw new Error(page.querySelector("[role=alert]")?.textContent ?? `服务器返回了错误 ${response.status}，请稍后重试。`);
}

/** Fetch a piece of a page. */
export const fragment = async (url, options) => (await request(url, options)).text();

/** Keep `box` filled with what `load()` returns as the owner types in `input`. A late reply never replaces a newer one. */
export function follow(input, box, load) {
  let latest;
  input.addEventListener("input", () => {
    clearTimeout(latest);
    const timer = (latest = setTimeout(async () => {
      try {
        const html = await load();
        if (timer === latest) box.innerHTML = html; // rendered and escaped by the server
      } catch (error) {
        if (timer === latest) box.textContent = error.message;
      }
    }, 200));
  });
}

on("click", "[data-menu]", (button) => button.setAttribute("aria-expanded", sidebar.classList.toggle("open")));

on("click", "body", (_, event) => {
  if (!event.target.closest(".switcher")) sidebar?.querySelector(".switcher").removeAttribute("open");
});

on("click", "[data-copy]", (button) => {
  // navigator.clipboard is missing on plain HTTP, which intranets often use.
  getSelection().selectAllChildren(document.getElementById(button.dataset.copy));
  document.execCommand("copy");
  const label = button.querySelector("span");
  label.textContent = "已复制";
  setTimeout(() => (label.textContent = "复制"), 2000);
});

on("change", "[data-submit]", (control) => control.form.requestSubmit());

on("submit", "form", (form, event) => {
  const question = event.submitter?.dataset.confirm;
  if (event.defaultPrevented || (question && !confirm(question))) event.preventDefault();
  else form.classList.add("busy");
});

// The back button can restore a page just as it was left.
addEventListener("pageshow", () => document.querySelectorAll(".busy").forEach((form) => form.classList.remove("busy")));

for (const form of document.querySelectorAll("[data-guard]")) {
  let unsaved = form.dataset.guard === "unsaved";
  form.addEventListener("input", (event) => (unsaved ||= Boolean(event.target.name)));
  addEventListener("beforeunload", (event) => {
    if (unsaved && !document.querySelector("form.busy")) event.preventDefault();
  });
}
