FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && rm -r /src \
    && useradd --uid 10001 --no-create-home vislang \
    && install -d -o vislang -m 700 /data

USER 10001
WORKDIR /data
# Inside the container the canvas listens everywhere; `docker run -p` decides who can reach it.
ENV DATA_DIR=/data CANVAS_HOST=0.0.0.0 PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["vislang"]
