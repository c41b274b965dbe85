# Shared by ./build, ./ladder and benchmarks/run. Expects $root, the checkout.

# Exports JAVA_HOME as a JDK 25 or later; the default `java` may be older.
use_jdk() {
    local candidate javac
    javac=$(command -v javac) && javac=$(readlink -f "$javac")
    for candidate in "${JAVA_HOME:-}" "${javac%/bin/javac}" /usr/lib/jvm/* /opt/java/* \
        /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
        if [[ -x $candidate/bin/javac ]] && grep -Eqs '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$candidate/release"; then
            export JAVA_HOME=$candidate
            return
        fi
    done
    echo "ladder: no JDK 25 found. Install one, or set JAVA_HOME to it." >&2
    exit 2
}

# Packages module $1, with its libraries in target/lib, unless that is newer than every source.
build_if_stale() {
    local stamp=$root/$1/target/lib/.built
    if [[ ! -e $stamp || -n $(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main -newer "$stamp" -print -quit) ]]; then
        echo "Building $1 ..." >&2
        "$root/build" -q -Dquick -Dmaven.test.skip -pl "$1" -am package >&2 </dev/null || exit 2
        touch "$stamp"
    fi
}
