# Shared by the launchers, in the checkout and in the archives. Expects $root, the top folder.

# Exports JAVA_HOME as a Java 25 or later that has the tool $1 (javac by default); the default `java` may be older.
use_jdk() {
    local tool=${1:-javac} candidate default
    default=$(command -v "$tool") && default=$(readlink -f "$default")
    for candidate in "${JAVA_HOME:-}" "${default%/bin/*}" /usr/lib/jvm/* /opt/java/* \
        /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
        if [[ -x $candidate/bin/$tool ]] && grep -Eqs '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$candidate/release"; then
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

# Becomes the command line, with class path $1 and the remaining arguments.
run_cli() {
    local class_path=$1 terminal
    shift
    [[ -t 2 && ${TERM:-dumb} != dumb ]] && terminal=true || terminal=false
    # No flag silences the JVM's notice about the vector module. So the JVM starts with a filter as its standard error,
    # and the program then takes the real one back from descriptor 3.
    exec "$JAVA_HOME/bin/java" --add-modules jdk.incubator.vector --enable-native-access=ALL-UNNAMED \
        -XX:MaxRAMPercentage=75 -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -Djava.awt.headless=true \
        -Dladder.stderr=3 -Dladder.terminal=$terminal ${JAVA_OPTS:-} \
        -cp "$class_path" dev.ladder.cli.Ladder "$@" \
        3>&2 2> >(grep -v '^WARNING: Using incubator modules' >&2)
}
