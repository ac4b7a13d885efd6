// Shows that the server is still at work on the next page, or on a file to download.

import { on, request } from "./admin.js";

const notice = document.getElementById("waiting");
let timer;

function begin() {
  end();
  const began = Date.now();
  timer = setInterval(() => {
    notice.querySelector("span").textContent = `已用 ${Math.round((Date.now() - began) / 1000)} 秒`;
    notice.hidden = false;
  }, 500);
}

function end() {
  clearInterval(timer);
  notice.hidden = true;
}

/** A plain link would not tell when the file has come. */
async function download(url, options) {
  begin();
  try {
    const response = await request(url, options);
    const name = response.headers.get("Content-Disposition").split(/filename(?:=|\*=UTF-8'')/).pop();
    const link = document.createElement("a");
    link.download = decodeURIComponent(name);
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    URL.revokeObjectURL(link.href);
  } catch (error) {
    alert(error.message);
  } finally {
    end();
  }
}

on("click", "[data-download]", (control, event) => {
  event.preventDefault();
  if (control.form) download(control.formAction, { method: "POST", body: new FormData(control.form) });
  else download(control.href);
});

addEventListener("beforeunload", (event) => event.defaultPrevented || begin());
addEventListener("pageshow", end);
addEventListener("keydown", (event) => event.key === "Escape" && end()); // which stops a page from loading
