FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/draftmark && /opt/draftmark/bin/pip install --no-cache-dir --constraint constraints.txt . && /opt/draftmark/bin/pip uninstall --yes pip setuptools

FROM python:3.11-slim
COPY --from=build /opt/draftmark /opt/draftmark
# Only the classroom writes here, and only on SQLite.
RUN install -d -o 10001 -g 10001 /data
WORKDIR /data
ENV PATH=/opt/draftmark/bin:$PATH PYTHONUNBUFFERED=1
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["draftmark"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
