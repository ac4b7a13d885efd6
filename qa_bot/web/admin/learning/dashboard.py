"""The figures of the last days, as charts and as a workbook."""

from datetime import timedelta
from io import BytesIO

from flask import Blueprint, Response, g, render_template, request, send_file

from qa_bot.learning.dashboard import Dashboard
from qa_bot.web.context import service

PERIODS = (7, 30, 90)

blueprint = Blueprint("dashboard", __name__)


@blueprint.get("/dashboard")
def index() -> str:
    return render_template("admin/learning/dashboard.html", board=_dashboard(), periods=PERIODS)


@blueprint.get("/dashboard.xlsx")
def export() -> Response:
    name = f"{g.bot.name}-数据统计-{g.bot.settings.today()}.xlsx"
    return send_file(BytesIO(_dashboard().workbook()), as_attachment=True, download_name=name)


def _dashboard() -> Dashboard:
    store, bot, last = service().store, g.bot.name, g.bot.settings.today()
    days = request.args.get("days", 30, type=int)
    first = last - timedelta(days=(days if days in PERIODS else 30) - 1)
    uses = store.traffic.uses(bot, first)
    questions = {entry.id: entry.question for entry in store.entries.many(bot, (use.entry_id for use in uses))}
    return Dashboard.of(first, last, store.traffic.days(bot, first), uses, questions)
