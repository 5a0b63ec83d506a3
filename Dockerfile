FROM python:3.11-slim AS dependencies
WORKDIR /source
# These two alone, so that a change to the code or the models reuses this layer.
COPY pyproject.toml constraints.txt ./
RUN python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" > requirements.txt \
  && python -m venv /opt/draftmark \
  && /opt/draftmark/bin/pip install --no-cache-dir --constraint constraints.txt --requirement requirements.txt

FROM dependencies AS build
COPY . .
RUN /opt/draftmark/bin/pip install --no-cache-dir --no-deps --root /package .

FROM dependencies
# Only the classroom writes to /data, and only on SQLite.
RUN /opt/draftmark/bin/pip uninstall --yes pip setuptools && install -d -o 10001 -g 10001 /data
COPY --from=build /package/opt/draftmark /opt/draftmark
WORKDIR /data
ENV PATH=/opt/draftmark/bin:$PATH PYTHONUNBUFFERED=1
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["draftmark"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
