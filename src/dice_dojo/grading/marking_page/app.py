"""The marking page's addresses, and the HTML that each gives."""

import re
from html import escape
from pathlib import PurePosixPath

from aiohttp import web
from markupsafe import Markup
from voluptuous import Schema

from dice_dojo import server
from dice_dojo.errors import DojoError
from dice_dojo.grading.doubts import Doubt
from dice_dojo.grading.history import doubt_key, key_of
from dice_dojo.grading.marking_page.actions import (
    ON_A_STUDENT,
    ON_ANY_PAGE,
    Actions,
    Form,
    is_general_comment,
)
from dice_dojo.grading.marking_page.session import Session
from dice_dojo.grading.pages import Summary, template
from dice_dojo.text import printable

FORM = Schema({str: str})
BETWEEN_TAGS = re.compile(r"(?:^|(?<=>))[^<]+")


def marking_app(actions: Actions, secret: str) -> web.Application:
    """Its handlers do not await while they work, so one change ends before the next begins."""
    session = actions.session

    async def show(request: web.Request) -> web.Response:
        server.require_secret(request, secret)
        session.refresh()
        pages, who = Pages(session), student_of(request)
        if "left" in request.query:  # Chosen only now, as other markers may have gone on.
            step = -1 if request.query["left"] == "previous" else 1
            raise web.HTTPSeeOther(pages.neighbour(who, step, only_left=True))
        return server.html_response(pages.render(who))

    async def act(request: web.Request) -> web.Response:
        server.require_secret(request, secret)
        form = Form(await server.read_json(request, FORM))
        try:
            session.refresh()
            who = student_of(request)
            known = [*ON_ANY_PAGE, *(ON_A_STUDENT if who else [])]
            action = next((each for each in known if each.__name__ == form["action"]), None)
            if action is None:
                raise DojoError("There is no such action. Reload the page.")
            if who and form["work"] != session.work(who):
                raise DojoError("This student has handed in new work. Reload the page to see it.")
            message = action(actions, who, form)
        except OSError as error:
            cause = f"{error.filename2 or error.filename}: {error.strerror}."
            raise DojoError(f"{cause} Close what has it open, and try again.") from None
        return server.html_response(Pages(session).render(who, message))

    async def look_alikes(request: web.Request) -> web.FileResponse:
        server.require_secret(request, secret)
        return web.FileResponse(session.out / "similar.html")

    def student_of(request: web.Request) -> str:
        """Empty for the report."""
        if "key" not in request.match_info:
            return ""
        for who in session.marks:
            if session.keys[who] == request.match_info["key"]:
                return who
        raise web.HTTPNotFound(text="This student is no longer in the class.")

    app = server.new_app()
    for route in ("/{secret}/report.html", "/{secret}/student-{key}"):
        app.add_routes([web.get(route, show), web.post(route, act)])
    app.add_routes([web.get("/{secret}/similar.html", look_alikes)])
    return app


class Pages:
    """The templates know it as `page`."""

    def __init__(self, session: Session) -> None:
        self.session, self.order = session, session.in_order()
        self.left = [who for who in self.order if session.is_left(who)]

    def render(self, who: str, message: str = "") -> str:
        scheme = self.session.scheme
        shared = {"page": self, "scheme": scheme, "task": scheme.task, "message": message}
        if who:
            return template("mark.html").render(shared | self._about(who))
        marks = [self.session.marks[each] for each in self.order]
        return template("report.html").render(
            shared,
            marks=marks,
            look_alikes=[],
            summary=Summary(marks, scheme),
            labels={each: self.label(each) for each in self.order},
            links={each: self.link(each) for each in self.order},
        )

    def _about(self, who: str) -> dict[str, object]:
        session = self.session
        owner, mark = session.owner(who), session.marks[who]
        own = session.by_file[session.path.name].get(owner)
        rows = list(dict.fromkeys([*session.own_rows(owner), *session.own_rows(who)]))
        current = [row for row in rows if row.work_id == session.work(who)]
        failed = [stage.id for stage in mark.result.stages if not stage.passed]
        share = session.judged_class.shares.get(who)
        return {
            "who": who,
            "mark": mark,
            "rows": {key_of(row): row for row in rows},
            "own_scores": own.stages if own else {},
            "own_items": {row.rubric_item for row in rows},
            "own_lines": {row.line: row.comment for row in current if row.line},
            "own_comment": "\n".join(
                r.comment for r in session.own_rows(who) if is_general_comment(r)
            ),
            "choices": session.judged_class.judged[owner].student.choices,
            "answers": share.answers if share else {},
            "sharing": {stage: len(session.sharing_failure(who, stage)) for stage in failed},
        }

    def link(self, who: str) -> str:
        return f"student-{self.session.keys[who]}"

    def label(self, who: str) -> str:
        if self.session.hides_names:
            return f"Student {self.session.keys[who][:5].upper()}"
        return self.session.marks[who].submitter.label

    def neighbour(self, who: str, step: int, only_left: bool) -> str:
        """A link to the next student in that direction, round the end, or else to the report."""
        order = self.order[::step]
        at = order.index(who) + 1 if who else 0
        for other in order[at:] + order[:at]:
            if other != who and (self.session.is_left(other) or not only_left):
                return self.link(other)
        return "report.html"

    def doubt_key(self, who: str, doubt: Doubt) -> str:
        return doubt_key(self.session.judged_class.work[who], doubt)

    def hide(self, who: str, html: str) -> Markup:
        """When names are hidden, blank out the student's name, id and file name in the text."""
        html = html if isinstance(html, Markup) else escape(printable(html))
        if not self.session.hides_names:
            return Markup(html)
        mark = self.session.marks[who]
        words = [word for word in re.findall(r"\w{3,}", mark.submitter.name) if not word.islower()]
        words += [] if who.isdigit() else [who]
        stem = PurePosixPath(mark.file).stem
        if stem and stem != self.session.scheme.task.kata.name:
            words.insert(0, PurePosixPath(mark.file).name)
        if not words:
            return Markup(html)
        telling = re.compile(rf"(?<![^\W_])({'|'.join(map(re.escape, words))})(?![^\W_])")
        return Markup(BETWEEN_TAGS.sub(lambda text: telling.sub("…", text[0]), html))
