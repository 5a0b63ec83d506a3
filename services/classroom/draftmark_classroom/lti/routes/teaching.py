"""A teacher chooses an activity's task, and looks after its grades and the class list."""

from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import select

from draftmark_classroom import tasks
from draftmark_classroom.access import class_ids, find
from draftmark_classroom.context import RequestContext
from draftmark_classroom.forms import FormError, not_found, whole_number
from draftmark_classroom.lti import grade_queue, roster, selections
from draftmark_classroom.lti.addresses import origins_of
from draftmark_classroom.lti.pages import framed_page
from draftmark_classroom.lti.registration import ToolAddresses
from draftmark_classroom.lti.tables import Activity, Course, Selection
from draftmark_classroom.roles import Id, Teacher
from draftmark_classroom.tables import SchoolClass, Task

router = APIRouter(prefix="/lti")


@router.get("/selections/{selection_id}")
def selection_page(context: Teacher, selection_id: Id) -> Response:
    selection = _selection(context, selection_id)
    theirs = select(Task).where(Task.class_id.in_(class_ids(context.user)))
    found = context.session.scalars(theirs.order_by(Task.id.desc())).all()
    return context.page("lti/choose", selection=selection, tasks=found)


@router.post("/selections/{selection_id}")
def choose_task(context: Teacher, selection_id: Id) -> Response:
    selection = _selection(context, selection_id)
    task = find(context, Task, whole_number(context.field("task_id")))
    if task.class_id != selection.course.class_id:
        task = tasks.copy(task, selection.course.class_id)
    path = selections.choose(context.session, selection, task, context.field("grading"))
    return context.redirect_once(path)


@router.get("/selections/{selection_id}/task")
def new_task_page(context: Teacher, selection_id: Id, starter: int = -1) -> Response:
    return _form_page(context, _selection(context, selection_id), form=tasks.new_form(starter))


@router.post("/selections/{selection_id}/task")
def create_task(context: Teacher, selection_id: Id) -> Response:
    selection = _selection(context, selection_id)
    try:
        task = Task(class_id=selection.course.class_id, **tasks.fields_from(context.form))
    except FormError as error:
        return _form_page(context, selection, status=422, problem=error)
    path = selections.choose(context.session, selection, task, context.field("grading"))
    return context.redirect_once(path)


def _form_page(context: RequestContext, selection: Selection, **values: Any) -> Response:
    values |= {"school_class": selection.course.school_class, "starters": tasks.STARTERS}
    return context.page("task_form", selection=selection, task=None, **values)


@router.get("/selections/{selection_id}/return")
def return_page(context: Teacher, selection_id: Id) -> Response:
    selection = _selection(context, selection_id)
    if not selection.deep_linking:
        raise not_found()
    launch_url = ToolAddresses.at(context.base_url).launch
    return framed_page(
        context,
        "relay",
        posts_to=origins_of(selection.platform),
        action=selection.deep_linking["deep_link_return_url"],
        fields={"JWT": selections.signed_choice(context.session, selection, launch_url)},
        is_return=True,
    )


def _selection(context: RequestContext, selection_id: int) -> Selection:
    selection = context.session.get(Selection, selection_id)
    if selection is None or selection.teacher_id != context.user.id:
        raise not_found()
    find(context, SchoolClass, selection.course.class_id)
    return selection


@router.post("/tasks/{task_id}/grades")
def send_grades_again(context: Teacher, task_id: Id) -> Response:
    grade_queue.send_again(context.session, find(context, Task, task_id).id)
    return context.redirect(f"/tasks/{task_id}/responses")


@router.post("/activities/{activity_id}/forget")
def forget_activity(context: Teacher, activity_id: Id) -> Response:
    """A platform never says that an activity was deleted."""
    activity = context.session.get_one(Activity, activity_id)
    task = find(context, Task, activity.task_id)
    context.session.delete(activity)
    return context.redirect(f"/tasks/{task.id}/responses")


@router.post("/classes/{class_id}/roster")
def refresh_roster(context: Teacher, class_id: Id) -> Response:
    course = select(Course.id).filter_by(class_id=find(context, SchoolClass, class_id).id)
    course_id = context.session.scalars(course).one()
    context.session.commit()
    roster.refresh(context.request.app.state.engine, course_id, context.settings)
    return context.redirect(f"/classes/{class_id}")
