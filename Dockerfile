FROM python:3.11-slim AS python
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

FROM python AS wheel
COPY . /source
RUN pip wheel --no-deps --wheel-dir /dist /source

FROM python
# Apart from the site itself, so that most upgrades reuse this layer.
COPY requirements.txt /tmp/
RUN pip install -r /tmp/requirements.txt
COPY --from=wheel /dist /tmp/dist
RUN pip install --no-deps /tmp/dist/*.whl \
    && useradd --uid 1000 --create-home fmsf \
    && install -d -o fmsf -g fmsf -m 700 /data

USER fmsf
WORKDIR /home/fmsf
ENV FMSF_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["fmsf", "serve", "--host", "0.0.0.0"]
