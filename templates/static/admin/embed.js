// Keep the line of code and the preview in step with the chosen look.

import { follow, fragment } from "./admin.js";

const look = document.getElementById("look");

follow(look, document.getElementById("snippet"), async () => {
  const query = `?${new URLSearchParams(new FormData(look))}`;
  const page = new DOMParser().parseFromString(await fragment(query), "text/html");
  history.replaceState(null, "", query);
  document.querySelector(".live-preview").replaceWith(page.querySelector(".live-preview"));
  return page.getElementById("snippet").innerHTML;
});
