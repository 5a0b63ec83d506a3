"""A PostgreSQL server for the tests alone."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from servers import free_port


@contextmanager
def running_postgresql():
    debians = ":".join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
    programs = Path(shutil.which("initdb", path=f"{debians}:{os.environ['PATH']}")).parent
    # It will not run as root.
    user, port, numbers = "nobody" if os.getuid() == 0 else None, free_port(), itertools.count()
    address = f"postgresql://test@127.0.0.1:{port}"

    def new_database():
        name = f"school{next(numbers)}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{address}/{name}"

    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--no-locale")
        run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield new_database
        finally:
            run("pg_ctl", "stop", "-m", "immediate")
