FROM gcr.io/oss-fuzz-base/base-builder:v1
RUN apt-get update && apt-get install -y --no-install-recommends \
    make libsqlite3-dev libjansson-dev libdw-dev libxxhash-dev libzydis-dev
COPY . $SRC/passfuzz
WORKDIR $SRC/passfuzz
COPY .clusterfuzzlite/build.sh $SRC/
