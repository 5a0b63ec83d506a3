"""Joins all this to the classroom."""

from pathlib import Path

from fastapi import FastAPI

from draftmark_classroom import events
from draftmark_classroom.context import RequestContext
from draftmark_classroom.lti import activities, grading
from draftmark_classroom.lti.addresses import registered_origins
from draftmark_classroom.lti.id_tokens import TokenVerifier
from draftmark_classroom.lti.panels import Panels
from draftmark_classroom.lti.routes import administration, launch, registration, teaching
from draftmark_classroom.tables import Task
from draftmark_web.serving import assets

ROUTERS = [module.router for module in (launch, registration, teaching, administration)]


def install(app: FastAPI) -> None:
    app.state.frame_ancestors, app.state.lti_panels = registered_origins, Panels
    app.state.lti_verifier = TokenVerifier(app.state.settings.lti_timeout_seconds)
    app.mount("/assets/lti", assets(Path(__file__).parent / "assets"))


def _save_grading(context: RequestContext, task: Task) -> None:
    if course := Panels(context.session).course(task.class_id):
        activities.link(context.session, course, task, context.field("grading"))


events.ON_GRADE_CHANGE.append(grading.queue)
events.ON_TASK_SAVED.append(_save_grading)
