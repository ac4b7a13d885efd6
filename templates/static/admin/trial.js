// Draw the breakdown with the pictures that visitors get.

import { breakdown } from "../chat/breakdown/index.js";

const box = document.getElementById("breakdown");
box?.append(breakdown(JSON.parse(box.dataset.reply), { lang: "zh", selected: 0 }));
