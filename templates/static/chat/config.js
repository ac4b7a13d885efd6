// What the server wrote into the page: the bot's profile, its API's address and the interface text.

export const { api, bot, text, lang, maxQuestionLength } = JSON.parse(document.getElementById("config").textContent);
