// Upload a file as soon as it is chosen, or dropped anywhere on the page.

const form = document.querySelector("[data-upload]");
const input = form.elements.file;
const problem = form.querySelector("[role=alert]");

function send() {
  const limit = Number(input.dataset.maxBytes);
  if (input.files.length > 1) refuse("一次只能导入一个文件，请逐个上传。");
  else if (input.files[0]?.size > limit) refuse(`文件超过了 ${limit / 2 ** 20} MB 的上限。请把它拆成几个文件，分别导入。`);
  else if (input.files.length) form.requestSubmit();
}

function refuse(message) {
  problem.textContent = message;
  problem.hidden = false;
  input.value = "";
}

input.addEventListener("change", send);
input.addEventListener("click", () => (input.value = "")); // or choosing the same file again is no change

addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("dragging");
});
addEventListener("dragleave", () => form.classList.remove("dragging"));
addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("dragging");
  input.files = event.dataTransfer.files;
  send();
});
