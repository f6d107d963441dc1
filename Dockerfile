FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /errand ./cmd/errand && mkdir /empty

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /errand /errand
COPY --from=build --chown=1000:1000 /empty /data
COPY --from=build --chown=1000:1000 /empty /tmp
USER 1000:1000
ENV DATA_DIR=/data LISTEN_ADDR=:3500
VOLUME /data
EXPOSE 3500
ENTRYPOINT ["/errand"]
CMD ["serve"]
