FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
# Packing installs the locked dependencies and builds.
RUN npm pack

FROM node:22-bookworm-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates git openssh-client \
 && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/source,target=/source \
    npm install --global /source/crdlog-*.tgz \
 && npm cache clean --force \
 && install -d -o node -g node -m 700 /data
USER node
ENV CRDLOG_DATA=/data
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["crdlog"]
CMD ["serve", "--host", "0.0.0.0", "--port", "3000"]
