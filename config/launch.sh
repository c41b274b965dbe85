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
        # Maven leaves the jars of other versions, which would be on the class path.
        rm -rf "$root/$1"/target/{lib,*.jar}
        "$root/build" -q -Dquick -Dmaven.test.skip -pl "$1" -am package >&2 </dev/null || exit 2
        touch "$stamp"
    fi
}

# The reader of MAT-files uses sun.misc.Unsafe, about which the JVM would print a warning.
cli_flags=(--add-modules jdk.incubator.vector --add-opens java.base/java.io=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow
    --enable-native-access=ALL-UNNAMED -XX:MaxRAMPercentage=75 -XX:+DisplayVMOutputToStderr -XX:-UsePerfData
    -Djava.awt.headless=true '-Dpicocli.converters.excludes=java\.(sql|time)\..*')

# Sets class_path to the jars given. A class archive needs them in the same order each time, which a wildcard is not.
use_jars() {
    local IFS=:
    class_path="$*"
}

# Writes the class archive $1, for this JVM and class path: the classes of a few small solves, ready to be mapped.
make_class_archive() {
    local scratch
    scratch=$(mktemp -d "$1.XXXXXX")
    (
        cd "$scratch"
        banner='%%MatrixMarket matrix coordinate real'
        printf '%s\n' "$banner general" '5 5 8' '1 2 1.5' '2 1 2' '1 1 1e-9' '3 3 1' '4 4 1' '5 5 1' '1 4 1' '4 1 3' | gzip >lu.mtx.gz
        printf '%s\n' "$banner symmetric" '5 5 6' '1 1 4' '2 2 4' '3 3 4' '4 4 4' '5 5 4' '4 1 1' >definite.mtx
        printf '%s\n' "$banner general" '5 5 6' '1 1 4' '2 2 4' '3 3 4' '4 4 4' '5 5 4' '2 1 1' >banded.mtx
        "$JAVA_HOME/bin/java" "${cli_flags[@]}" -XX:DumpLoadedClassList=loaded -cp "$class_path" \
            dev.ladder.cli.Ladder solve lu.mtx.gz lu.mtx.gz definite.mtx banded.mtx -o x.mtx &&
            # These lines would link picocli, whose old class files can be archived only unlinked.
            grep -Ev '^@(cp picocli|lambda-proxy dev/ladder/cli/Ladder)' loaded >kept &&
            "$JAVA_HOME/bin/java" "${cli_flags[@]}" -Xshare:dump -XX:SharedClassListFile=kept \
                -XX:SharedArchiveFile=archive -cp "$class_path" &&
            mv -f archive "$1" && cp "$JAVA_HOME/release" "$1.jvm"
    ) >"$scratch/log" 2>&1 </dev/null || cat "$scratch/log" >&2
    rm -rf "$scratch"
}

is_for_this_jvm() {
    [[ -f $1.jvm && $(<"$1.jvm") == "$(<"$JAVA_HOME/release")" ]]
}

# Becomes the command line, with class archive $1 and the remaining arguments.
run_cli() {
    local terminal
    is_for_this_jvm "$1" && cli_flags+=("-XX:SharedArchiveFile=$1" -Xlog:cds=off -Xlog:aot=off)
    shift
    [[ -t 2 && ${TERM:-dumb} != dumb ]] && terminal=true || terminal=false
    # No flag silences the JVM's notice about the vector module. So the JVM starts with a filter as its standard error,
    # and the program then takes the real one back from descriptor 3.
    exec "$JAVA_HOME/bin/java" "${cli_flags[@]}" -Dladder.stderr=3 -Dladder.terminal=$terminal ${JAVA_OPTS:-} \
        -cp "$class_path" dev.ladder.cli.Ladder "$@" \
        3>&2 2> >(grep -v '^WARNING: Using incubator modules' >&2)
}
