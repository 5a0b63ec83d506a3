"""What a launch says, and what its roles mean here."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from draftmark_classroom.tables import Role

_LTI = "https://purl.imsglobal.org/spec/lti"
_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_MOST_NAME_CHARACTERS = 120

Identifier = Annotated[str, StringConstraints(min_length=1, max_length=255, pattern=r"^[^\x00]*$")]
Url = Annotated[str, StringConstraints(max_length=4000, pattern=r"^[^\x00]*$")]


def _tidy(name: str | None) -> str:
    return " ".join((name or "").replace("\0", "").split())[:_MOST_NAME_CHARACTERS]


Name = Annotated[str | None, AfterValidator(_tidy)]


class Claims(BaseModel):
    # Moodle's ids are numbers in some releases.
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Person(Claims):
    name: Name = ""
    given_name: Name = ""
    family_name: Name = ""

    @property
    def full_name(self) -> str:
        return self.name or _tidy(f"{self.given_name} {self.family_name}")


class Titled(Claims):
    id: Identifier
    title: Name = ""
    label: Name = ""


class Gradebook(Claims):
    scope: list[str] = []
    lineitem: Url | None = None
    lineitems: Url | None = None


class Roster(Claims):
    context_memberships_url: Url | None = None


class DeepLinking(Claims):
    deep_link_return_url: Url
    accept_types: list[str]
    accept_lineitem: bool = True
    data: Any = None


class Launch(Person):
    subject: Identifier = Field(alias="sub")
    version: Literal["1.3.0"] = Field(alias=f"{_LTI}/claim/version")
    message_type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = Field(
        alias=f"{_LTI}/claim/message_type"
    )
    deployment: Identifier = Field(alias=f"{_LTI}/claim/deployment_id")
    roles: list[str] = Field(alias=f"{_LTI}/claim/roles")
    context: Titled = Field(alias=f"{_LTI}/claim/context")
    resource_link: Titled | None = Field(None, alias=f"{_LTI}/claim/resource_link")
    # PHP writes an empty object as a list.
    custom: dict[str, Any] | list[Any] | None = Field(None, alias=f"{_LTI}/claim/custom")
    gradebook: Gradebook | None = Field(None, alias=f"{_LTI}-ags/claim/endpoint")
    roster: Roster | None = Field(None, alias=f"{_LTI}-nrps/claim/namesroleservice")
    deep_linking: DeepLinking | None = Field(None, alias=f"{_LTI}-dl/claim/deep_linking_settings")

    @property
    def addresses(self) -> list[str]:
        gradebook, roster = self.gradebook or Gradebook(), self.roster or Roster()
        back = self.deep_linking.deep_link_return_url if self.deep_linking else None
        named = gradebook.lineitem, gradebook.lineitems, roster.context_memberships_url, back
        return [url for url in named if url]

    def parameter(self, name: str) -> str:
        value = self.custom.get(name) if isinstance(self.custom, dict) else None
        return str(value or "").replace("\0", "")


def role_of(roles: Iterable[str]) -> Role | None:
    """Only a role in the course counts: Canvas also lists what somebody is anywhere else."""
    # Moodle's roster has the short forms, such as "Learner".
    names = {role.removeprefix(_MEMBERSHIP).lstrip("#/") for role in roles}
    kinds = {name.partition("#")[0] for name in names}
    if "Instructor" in names:
        return "teacher"
    # Open edX calls a learner who moderates the forum a teaching assistant too.
    if "Learner" in kinds:
        return "learner"
    return "teacher" if "Instructor" in kinds else None
