"""The pages on which a bot gets better: its inbox, health, test set, thresholds and figures."""

from qa_bot.web.admin.learning import cases, dashboard, health, inbox, thresholds

PAGES = (inbox, health, cases, thresholds, dashboard)
