"""Open edX's own LTI platform, the lti-consumer-xblock package, run as a small Django site.

Its views, models, signing and checks are all Open edX's. This file stands in for the rest of
Open edX: one course with one LTI component, its people, and the page that frames it.

    python open_edx.py FOLDER PORT TOOL_URL
"""

import sys
from pathlib import Path
from types import SimpleNamespace

import django
from django.conf import settings
from django.core.management import call_command
from django.http import HttpResponse, JsonResponse
from django.urls import include, path
from django.utils.html import format_html
from opaque_keys.edx.keys import UsageKey

FOLDER, PORT, TOOL = sys.argv[1:]
LOCATION = UsageKey.from_string("block-v1:School+English+2027+type@lti_consumer+block@essay")
ROLES = {1: "instructor", 2: "student", 3: "student", 4: "student"}

settings.configure(
    SECRET_KEY="for a test",
    ALLOWED_HOSTS=["localhost"],
    ROOT_URLCONF=__name__,
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{FOLDER}/edx.db"}},
    INSTALLED_APPS=[
        *(f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")),
        *("rest_framework", "config_models", "waffle", "lti_consumer"),
    ],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
    MIGRATION_MODULES={"lti_consumer": None},
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
    LMS_ROOT_URL=f"http://localhost:{PORT}",
    PLATFORM_NAME="Open edX",
    USAGE_ID_PATTERN=r"(?P<usage_id>[^/]+)",
)
django.setup()

from django.contrib.auth.models import User  # noqa: E402
from lti_consumer import api, models  # noqa: E402
from lti_consumer.data import Lti1p3LaunchData  # noqa: E402
from lti_consumer.plugin import compat, views  # noqa: E402

GRADEBOOK = Path(FOLDER, "gradebook")
COMPONENT = SimpleNamespace(
    display_name="Essay",
    context_id=str(LOCATION.course_key),
    weight=10,
    has_score=True,
    lti_1p3_passport_id=None,
    scope_ids=SimpleNamespace(usage_id=LOCATION),
    is_past_due=lambda: False,
    max_score=lambda: 10,
    set_user_module_score=lambda user, score, *_: (GRADEBOOK / user).write_text(str(score)),
)
# `compat` is the package's door to the rest of Open edX.
compat.load_enough_xblock = compat.load_block_as_user = lambda _: COMPONENT
compat.save_xblock = compat.merge_course_forum_roles = lambda *_: None
compat.user_has_studio_write_access = lambda *_: True
compat.get_user_from_external_user_id = str
compat.get_course_members = lambda _: {id: {"id": id, "roles": [ROLES[id]]} for id in ROLES}
views.LtiNrpsContextMembershipViewSet.attach_external_user_ids = lambda _, members: [
    member.update(external_id=f"user-{id}") for id, member in members.items()
]
User.profile = None


def launch_data(user):
    return Lti1p3LaunchData(
        user_id=user,
        external_user_id=f"user-{user}",
        user_role=ROLES[user],
        config_id=models.LtiConfiguration.objects.get().config_id,
        resource_link_id=str(LOCATION),
        context_id=str(LOCATION.course_key),
        context_type=["course_offering"],
        context_title="English - School",
    )


def framed(url):
    frame = '<iframe title="Essay" src="{}" style="width: 100%; height: 95vh; border: 0"></iframe>'
    return HttpResponse(format_html(frame, url))


def scores(_):
    progress = dict(models.LtiAgsScore.objects.values_list("user_id", "grading_progress"))
    return JsonResponse(
        progress | {one.name: float(one.read_text()) for one in GRADEBOOK.iterdir()}
    )


urlpatterns = [
    path("api/", include("lti_consumer.plugin.urls")),
    path("studio", lambda _: JsonResponse(api.get_lti_1p3_launch_info(launch_data(1)))),
    path("unit/<int:user>", lambda _, user: framed(api.get_lti_1p3_content_url(launch_data(user)))),
    path("scores", scores),
]

call_command("migrate", run_syncdb=True, verbosity=0)
GRADEBOOK.mkdir(exist_ok=True)
if not models.LtiConfiguration.objects.exists():
    component = models.LtiConfiguration.objects.create(
        location=LOCATION,
        version=models.LtiConfiguration.LTI_1P3,
        config_store=models.LtiConfiguration.CONFIG_ON_DB,
        lti_1p3_oidc_url=f"{TOOL}/lti/login",
        lti_1p3_launch_url=f"{TOOL}/lti/launch",
        lti_advantage_deep_linking_launch_url=f"{TOOL}/lti/launch",
        lti_advantage_deep_linking_enabled=True,
        lti_advantage_enable_nrps=True,
        lti_advantage_ags_mode=models.LtiConfiguration.LTI_ADVANTAGE_AGS_DECLARATIVE,
    )
    models.Lti1p3Passport.objects.update(lti_1p3_tool_keyset_url=f"{TOOL}/lti/jwks")
call_command("runserver", f"127.0.0.1:{PORT}", use_reloader=False, skip_checks=True)
