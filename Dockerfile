FROM golang:1.26.8 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# The build cannot see .git, so "seckill version" prints what these are given.
ARG VERSION COMMIT
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -X main.version=$VERSION -X main.commit=$COMMIT" -o /out/seckill ./cmd/seckill \
    && mkdir /out/data /out/site

FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/seckill /usr/local/bin/seckill
# A new volume takes its owner from the folder that it covers.
COPY --from=build --chown=65532:65532 /out/data /data
COPY --from=build --chown=65532:65532 /out/site /srv/site
USER 65532:65532
ENV SECKILL_LISTEN=0.0.0.0:8080 SECKILL_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["seckill", "healthcheck"]
ENTRYPOINT ["seckill"]
CMD ["serve"]
