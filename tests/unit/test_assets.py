import mimetypes
from importlib.resources import files

from made_up_services import gateway, send


def test_no_asset_takes_its_media_type_from_the_machine(monkeypatch):
    mimetypes.init()
    folder, app = files("draftmark_web") / "assets", gateway()
    for suffix, file in {file.suffix: file for file in folder.rglob("*.*")}.items():
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
        response = send(app, f"/assets/{file.relative_to(folder).as_posix()}", "GET")
        assert response.is_success and "text/plain" not in response.headers["Content-Type"]
